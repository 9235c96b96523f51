"""Prints docs/commands.md, from the help of the `quadrat` that is given as the argument."""

import re
import subprocess
import sys


def help_of(quadrat: str, *command: str) -> str:
    return subprocess.check_output([quadrat, *command, "--help"], text=True).strip()


def purposes(quadrat: str) -> dict[str, str]:
    return dict(re.findall(r"^  (\S+) +(.+)", help_of(quadrat), re.MULTILINE))


def reference(quadrat: str) -> str:
    commands = purposes(quadrat)
    lines = [
        "# Command reference",
        "",
        "<!-- Written by scripts/command_reference.py. Change the options, not this page. -->",
        "",
        "This is what `quadrat COMMAND --help` prints. [Commands and files](files.md) has the",
        "rules that all commands share.",
        "",
        "| Command | Job |",
        "|---|---|",
        *(f"| [`{name}`](#{name}) | {purpose} |" for name, purpose in commands.items()),
    ]
    for name in commands:
        lines += ["", f"## {name}", "", "```text", help_of(quadrat, name), "```"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(reference(sys.argv[1]), end="")
