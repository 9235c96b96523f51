"""The distances between vectors, each with Quadrat's name for it."""


class Metric:
    flag: str


class TaxicabMetric(Metric):
    flag = "manhattan"


class EuclideanMetric(Metric):
    flag = "euclidean"


class MaximumMetric(Metric):
    flag = "maximum"
