"""Tells the files that Quadrat wrote in an output folder from those of its user.

It goes by their places and their content, so it also knows the folders of Quadrat 0.1.
"""

import re
from functools import cache
from pathlib import Path

from quadrat.storage.journal import jobs_folder
from quadrat.storage.manifest import comparison_path, read_manifest

PARTIAL = re.compile(r"\.[0-9a-f]{16}\.partial")

_NAMED_BY_DIGEST = re.compile(
    r"data/(series|raw|drivers|(rqa|mp|dtw|bccd)/[a-z]+)/[0-9a-f]{20}\.(h5|json|csv|npy)"
    r"|logs/([0-9a-f]{16}|[0-9a-f]{20})\.log"
    r"|work/jobs/[a-z-]+/[0-9a-f]{16}\.[a-z.]+"
    r"|work/jobs/[\w-]+/[a-z-]+/[0-9a-f]{20}\.[a-z]+"
    r"|inputs/[0-9a-f]{64}/[^/]+"
)
_WORKING = re.compile(
    r"work/(lock|ledger\.jsonl|(plan|config)\.json|snakemake\.log|(studies|cards)/[^/]+\.json"
    r"|jobs/(\.lock|[\w-]+/((request|series|points|outline)\.json|(series|points)\.log|study\.yaml))"
    r"|report/(index|(table|page)-[^/]+)\.(log|status)|\.snakemake/.+)|logs/slurm/.+\.log",
    re.DOTALL,
)
_OF_A_STUDY = re.compile(
    r"studies/([^/]+)\.yaml"
    r"|report/(?:figures|tables)/([^/]+)/\.snakemake_timestamp"
    r"|report/figures/([^/]+)/\d+-[a-z]+(?:-[a-z0-9-]+)?\.(?:svg|pdf)"
    r"|report/tables/([^/]+)/(?:here|published|comparison|[a-z0-9-]+-cores?(?:-table|-provenance)?)\.(?:csv|tex|json)",
    re.DOTALL,
)
_PAGE = re.compile(r"report/(lineage/|overview/)?[^/]+\.html")
_OVERVIEW = re.compile(r"report/overview/[a-z-]+\.(csv|tex|svg|pdf)")


class Ownership:
    def __init__(self, output: Path) -> None:
        self._output = output
        self.has_study = cache(self._has_study)

    def is_ours(self, name: str) -> bool:
        """Takes the path of a file, relative to the output folder."""
        path = self._output / name
        if path.is_symlink() or not path.is_file():
            return False
        if _NAMED_BY_DIGEST.fullmatch(name) or PARTIAL.fullmatch(path.name):
            return True
        if _WORKING.fullmatch(name):
            return self._has_had_a_run()
        if _PAGE.fullmatch(name):
            return _is_our_page(path)
        if name == "report/claims.csv":
            return _top_of(path, 27) == b"study,claim,origin,verdict\n"
        if _OVERVIEW.fullmatch(name):
            # Snakemake removes the index before it makes it anew.
            index = self._output / "report/index.html"
            return _is_our_page(index) if index.exists() else self._has_had_a_run()
        if found := _OF_A_STUDY.fullmatch(name):
            return self.has_study(next(filter(None, found.groups())))
        return self._is_table_or_record(name, path)

    def _is_table_or_record(self, name: str, path: Path) -> bool:
        if name == f"studies/{path.stem}.json":
            return read_manifest(self._output, path.stem) is not None
        if name == f"tables/{path.stem}.csv":
            return self.has_study(path.stem) and _is_our_table(path)
        if name == comparison_path(path.stem):
            return self.has_study(path.stem) and is_comparison(path)
        if re.fullmatch(r"recorded/[^/]+/[^/]+\.(csv|json)", name):
            return b'"table_sha256"' in _top_of(path.with_suffix(".json"), 1 << 20)
        return False

    def _has_had_a_run(self) -> bool:
        lock = self._output / "work/lock"
        return lock.is_file() and lock.stat().st_size == 0

    def _has_study(self, study: str) -> bool:
        output = self._output
        working = (f"work/studies/{study}.json", f"{jobs_folder(study)}/request.json")
        return (
            read_manifest(output, study) is not None
            or (self._has_had_a_run() and any((output / path).is_file() for path in working))
            or (
                _is_our_table(output / f"tables/{study}.csv")
                and (output / f"studies/{study}.yaml").is_file()
            )
        )


def is_result_of_a_run(path: Path) -> bool:
    """Returns whether the file is Quadrat's in any output folder that it may lie in."""
    path = path.resolve()
    return any(
        (folder / "studies").is_dir()
        and Ownership(folder).is_ours(path.relative_to(folder).as_posix())
        for folder in path.parents[1:4]
    )


def is_comparison(path: Path) -> bool:
    return _top_of(path, 1 << 16).partition(b"\n")[0].endswith(b",effect_size,p,p_corrected")


def _top_of(path: Path, size: int) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(size)


def _is_our_table(path: Path) -> bool:
    return b",status,origin" in b"," + _top_of(path, 1 << 16).partition(b"\n")[0]


def _is_our_page(path: Path) -> bool:
    """Looks for the head of reports/templates/base.html."""
    return b'</title>\n<link rel="icon" href="data:,">\n<style>' in _top_of(path, 1 << 16)
