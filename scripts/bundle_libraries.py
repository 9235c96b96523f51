"""Puts all that a wheel needs beyond glibc into it: bundle_libraries.py WHEEL CONDA_PREFIX FOLDER.

auditwheel would leave out libstdc++ and its like, of which an old system has too old a version.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HOST = "x86_64-conda-linux-gnu"
GLIBC = (2, 28)
PART_OF_GLIBC = re.compile(r"(lib(c|m|dl|rt|pthread|resolv|util)|ld-linux.*)\.so")


def call(*words: str | Path) -> str:
    return subprocess.check_output(words, text=True)


def binaries_in(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if path.read_bytes().startswith(b"\x7fELF")]


def bundle(package: Path, prefix: Path) -> set[Path]:
    """Returns the libraries that it has taken.

    Each gets a name of its own, so that another version in the same process cannot take its place.
    """
    folder = package / "lib"
    taken: dict[Path, Path] = {}
    waiting = binaries_in(package)
    while waiting:
        binary = waiting.pop()
        for name in call("patchelf", "--print-needed", binary).split():
            if PART_OF_GLIBC.match(name) or (folder / name).exists():
                continue
            source = (prefix / "lib" / name).resolve(strict=True)
            if source not in taken:
                digest = hashlib.sha256(source.read_bytes()).hexdigest()[:8]
                copy = taken[source] = folder / name.replace(".so", f"-{digest}.so", 1)
                call(
                    prefix / f"bin/{HOST}-strip",
                    "--strip-unneeded",
                    source,
                    "-o",
                    copy,
                )
                call("patchelf", "--set-soname", copy.name, copy)
                waiting.append(copy)
            call("patchelf", "--replace-needed", name, taken[source].name, binary)
        own = f"$ORIGIN/{os.path.relpath(folder, binary.parent)}"
        call("patchelf", "--remove-rpath", binary)
        call("patchelf", "--force-rpath", "--set-rpath", own, binary)
        versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", binary.read_bytes())
        if any((int(major), int(minor)) > GLIBC for major, minor in versions):
            sys.exit(f"{binary.name} needs a newer glibc than the wheel promises")
    return set(taken)


def isolate_standard_library(package: Path, prefix: Path, scratch: Path) -> None:
    """Renames the symbols of libstdc++.

    NumPy loads the system's too. The loader would join the statics of the two, which breaks the
    streams of every C++ library in the process.
    """
    listed = call(prefix / f"bin/{HOST}-nm", "-D", "--defined-only", prefix / "lib/libstdc++.so.6")
    rows = [line.split() for line in listed.splitlines()]
    names = {name.partition("@")[0] for _, kind, name in rows if kind != "A"}
    renames = scratch / "renames"
    renames.write_text("".join(f"{name} quadrat{name}\n" for name in sorted(names)))
    for binary in binaries_in(package):
        if "libstdc++" in binary.name + call("patchelf", "--print-needed", binary):
            call("patchelf", "--rename-dynamic-symbols", renames, binary)


def copy_licences(libraries: set[Path], prefix: Path, folder: Path) -> None:
    for record in prefix.glob("conda-meta/*.json"):
        facts = json.loads(record.read_text())
        if not libraries & {prefix / file for file in facts["files"]}:
            continue
        target = folder / facts["name"]
        target.mkdir(parents=True)
        (target / "NOTICE").write_text(
            f"{facts['name']} {facts['version']}, from conda-forge: {facts['license']}\n"
        )
        if (texts := Path(facts["link"]["source"], "info/licenses")).is_dir():
            shutil.copytree(texts, target, dirs_exist_ok=True)


def main(wheel: Path, prefix: Path, destination: Path) -> None:
    tool = (sys.executable, "-m", "wheel")
    with tempfile.TemporaryDirectory() as scratch:
        call(*tool, "unpack", "--dest", scratch, wheel)
        [content] = Path(scratch).iterdir()
        [metadata] = content.glob("*.dist-info")
        copy_licences(bundle(content / "quadrat", prefix), prefix, metadata / "licenses")
        isolate_standard_library(content / "quadrat", prefix, Path(scratch))
        platform = "manylinux_{}_{}_x86_64".format(*GLIBC)
        (metadata / "WHEEL").write_text(
            (metadata / "WHEEL").read_text().replace("linux_x86_64", platform)
        )
        print(call(*tool, "pack", "--dest-dir", destination, content), end="")


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
