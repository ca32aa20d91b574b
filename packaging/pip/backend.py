"""What pip calls (PEP 517). It runs ./configure and make install, and packs the result.

Its settings, for pip's --config-settings:
    configure=WORDS   more arguments for ./configure
    platform=TAG      makes a wheel for other machines; packaging/pip/make-wheel gives this
    notice=FILE       the licence of a library that is compiled in
"""
from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Dict, List, Optional, Union

import extras

Settings = Optional[Dict[str, Union[str, List[str]]]]

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
VERSION = re.findall(r"AC_INIT\(\[fftcompare\], \[(.*?)\]",
                     (SOURCE / "configure.ac").read_text("utf-8"))[0]
NAME = f"fftcompare-{VERSION}"


def words_of(settings: Settings, key: str) -> list[str]:
    given = (settings or {}).get(key, [])
    return shlex.split(given if isinstance(given, str) else " ".join(given))


def wanted_extras(settings: Settings) -> list[extras.Extra]:
    return extras.from_wheels(words_of(settings, "configure"), bool(words_of(settings, "platform")))


def description() -> str:
    lines = ["Metadata-Version: 2.1", "Name: fftcompare", f"Version: {VERSION}",
             "Summary: A portable FFT benchmark that verifies every output", "License: MIT",
             "Requires-Python: >=3.9", "Requires-Dist: numpy"]
    for extra in extras.EXTRAS:
        lines.append(f"Provides-Extra: {extra.name}")
        lines += [f'Requires-Dist: {package}; extra == "{extra.name}"' for package in extra.to_run]
    lines += ["Description-Content-Type: text/markdown", "",
              (SOURCE / "README.md").read_text("utf-8")]
    return "\n".join(lines)


def run(folder: Path, *command: str | Path) -> None:
    folder.mkdir(exist_ok=True)
    if not shutil.which("make"):
        sys.exit("fftcompare needs make and a C compiler to build. Install them, or use a wheel.")
    if subprocess.run(command, cwd=folder, env={**os.environ, "MAKEFLAGS": ""}).returncode:
        sys.exit(f"{command[0]} failed; the lines above say why")


def copy_by_make(configured: Path, copy: Path) -> None:
    run(configured, "make", "-s", "distdir", f"distdir={copy}")


def reach_source(work: Path) -> None:
    """As work/source: configure takes no path with spaces, and no tree that is configured."""
    if (SOURCE / "config.status").exists():
        copy_by_make(SOURCE, work / "source")
    else:
        (work / "source").symlink_to(SOURCE)


def install(work: Path, settings: Settings) -> Path:
    """Gives the prefix that it filled."""
    libraries, prefix = work / "libraries", work / "root/fftcompare"
    linked = [extra for extra in wanted_extras(settings) if extras.lay_out(extra, libraries)]
    options = [f"--with-{extra.option}={libraries}" for extra in linked]
    reach_source(work)
    run(work / "build", "../source/configure", "--disable-dependency-tracking",
        f"--with-installer={'wheel' if words_of(settings, 'platform') else 'pip'}",
        f"PIP_LIBRARIES={libraries}", f"CFLAGS={os.environ.get('CFLAGS', '-O2')}", *options,
        *words_of(settings, "configure"), "--prefix=/fftcompare", "--libdir=/fftcompare/lib")
    run(work / "build", "make", f"-j{min(os.cpu_count() or 1, 16)}", "install",
        f"DESTDIR={work / 'root'}", f"PIP_RPATH={extras.rpath()}")
    extras.finish(linked, libraries, prefix / "lib/fftcompare")
    return prefix


def write_information(folder: Path) -> Path:
    information = folder / f"{NAME}.dist-info"
    information.mkdir(parents=True)
    (information / "METADATA").write_text(description(), "utf-8")
    (information / "entry_points.txt").write_text(
        "[console_scripts]\nfftcompare-python = fftcompare_python:main\n")
    shutil.copy(SOURCE / "LICENSE", information)
    return information


def pack(folder: Path, wheel: Path) -> None:
    record, rows = f"{NAME}.dist-info/RECORD", io.StringIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            name, content = file.relative_to(folder).as_posix(), file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            csv.writer(rows).writerow([name, f"sha256={digest.decode()}", len(content)])
            archive.write(file, name)
        archive.writestr(record, f"{rows.getvalue()}{record},,\r\n")


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    return [package for extra in wanted_extras(config_settings) for package in extra.to_build]


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: Settings = None) -> str:
    return write_information(Path(metadata_directory)).name


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    platform = (words_of(config_settings, "platform") or [sysconfig.get_platform()])[0]
    tag = "py3-none-" + re.sub(r"[-.]", "_", platform)
    with tempfile.TemporaryDirectory() as temporary:
        prefix, tree = install(Path(temporary), config_settings), Path(temporary, "wheel")
        information = write_information(tree)
        (information / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: fftcompare\nRoot-Is-Purelib: false\nTag: {tag}\n")
        for notice in words_of(config_settings, "notice"):
            shutil.copy(notice, information)
        shutil.copy(HERE / "fftcompare_python.py", tree)
        (tree / f"{NAME}.data").mkdir()
        (prefix / "bin").rename(tree / f"{NAME}.data/scripts")
        prefix.rename(tree / f"{NAME}.data/data")
        pack(tree, Path(wheel_directory, f"{NAME}-{tag}.whl"))
    return f"{NAME}-{tag}.whl"


def build_editable(wheel_directory: str, config_settings: Settings = None,
                   metadata_directory: str | None = None) -> str:
    sys.exit("fftcompare is a C program: leave out -e, or run ./configure && make and use it there")


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    """What `make dist` packs, with the metadata."""
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        reach_source(work)
        run(work / "build", "../source/configure", "--quiet")
        copy_by_make(work / "build", work / NAME)
        (work / NAME / "PKG-INFO").write_text(description(), "utf-8")
        with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
            archive.add(work / NAME, NAME)
    return f"{NAME}.tar.gz"
