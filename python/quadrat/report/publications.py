"""The catalogue of what the publications show, in configs/publications.yaml."""

from functools import cache
from typing import Any

from quadrat.base.paths import CONFIGS
from quadrat.base.yaml_file import YamlFile

Publication = dict[str, Any]


@cache
def publications() -> list[Publication]:
    content: list[Publication] = YamlFile(CONFIGS / "publications.yaml").content
    return content


def studies_of(publication: Publication) -> list[str]:
    return list(dict.fromkeys(item["study"] for item in publication["items"] if "study" in item))


def hardware_of(study: str) -> str:
    return next((each["hardware"] for each in publications() if study in studies_of(each)), "")


def items_of(study: str) -> dict[str, str]:
    """The name of the publication, by the number of each item that the study makes again."""
    return {
        item["number"]: publication["name"]
        for publication in publications()
        for item in publication["items"]
        if item.get("study") == study
    }


def numbers_of(plot: dict[str, Any]) -> list[str]:
    number = plot.get("number", [])
    return [number] if isinstance(number, str) else list(number)
