"""PyRQA 8's interface on Quadrat: write `from quadrat.pyrqa.settings import Settings`, and so on.

It follows the manual of PyRQA, by T. Rawald. docs/other-tools.md says what differs.
"""
