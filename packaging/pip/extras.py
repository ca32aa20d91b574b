"""The libraries that come in their makers' own wheels, and how to build their plugins without them.

pip never tells a build which extras were asked for, and installs them only afterwards. So a plugin
is built against the headers alone, and finds its library in the environment when it is loaded.
"""
from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sysconfig
from importlib import metadata
from pathlib import Path
from typing import NamedTuple


class Extra(NamedTuple):
    name: str  # also the backend's
    option: str  # of configure, after --with-
    variables: list[str]  # in which a user names another copy
    to_run: list[str]
    to_build: list[str]
    libraries: dict[str, list[str]]  # with functions for a stand-in, if to_build has only headers


MKL = Extra("mkl", "mkl", ["MKLROOT"], ["mkl>=2026,<2027"], ["mkl-include==2026.0.0"],
            {"libmkl_rt.so.3": ["DftiFreeDescriptor"]})
IPP = Extra("ipp", "ipp", ["IPPROOT"], ["ipp>=2026.1,<2026.2"], ["ipp-include==2026.1.0"],
            {"libippi.so.12": ["ippiGetLibVersion", "ippiDFTInit_C_32fc"],
             "libipps.so.12": ["ippsGetLibVersion"],
             "libippcore.so.12": ["ippGetEnabledCpuFeatures"]})
CUFFT = Extra("cufft", "cuda", ["CUDA_HOME", "CUDA_PATH"],
              ["nvidia-cufft>=12,<13", "nvidia-cuda-nvrtc>=13,<14", "nvidia-cuda-runtime>=13,<14"],
              ["nvidia-cufft==12.0.0.61", "nvidia-cuda-nvrtc==13.0.88",
               "nvidia-cuda-runtime==13.0.96", "nvidia-cuda-crt==13.0.88"],
              {"libcufft.so.12": [], "libnvrtc.so.13": [], "libcudart.so.13": []})
EXTRAS = [MKL, IPP, CUFFT]


def has_own_copy(extra: Extra) -> bool:
    conda, library = os.environ.get("CONDA_PREFIX"), next(iter(extra.libraries))
    return any(os.environ.get(variable) for variable in extra.variables) or bool(
        conda and Path(conda, "lib", library).with_suffix("").exists())


def from_wheels(options: list[str], portable: bool) -> list[Extra]:
    """Those that the user has not settled in another way."""
    if sysconfig.get_platform() != "linux-x86_64":
        return []
    named = {option.partition("=")[0].rpartition("-")[2] for option in options}
    chosen = [extra for extra in EXTRAS if extra.option not in named]
    if portable:
        return chosen
    # CUDA's headers come only with its libraries, which are large.
    wants_cuda = (os.path.exists("/dev/nvidiactl") or os.path.exists("/dev/dxg")) and not (
        shutil.which("nvcc") or os.path.exists("/usr/local/cuda"))
    return [extra for extra in chosen
            if not has_own_copy(extra) and (extra is not CUFFT or wants_cuda)]


def make_library(path: Path, functions: list[str], *link: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-shared", "-fPIC", "-s", "-o", path,
                    f"-Wl,-soname,{path.name},--no-as-needed", *link, "-x", "c", "-"],
                   input="".join(f"void {name}(void) {{}}\n" for name in functions),
                   text=True, check=True)


def lay_out(extra: Extra, prefix: Path) -> bool:
    """Makes what configure needs to find it there. False if its build requirements are absent."""
    try:
        files = [Path(str(file.locate())).resolve() for requirement in extra.to_build
                 for file in metadata.files(requirement.partition("=")[0]) or []]
    except metadata.PackageNotFoundError:
        return False
    links = {Path("include", str(file).rpartition("/include/")[2]): file
             for file in files if "include" in file.parts and file.suffix in (".h", ".hpp")}
    for name, functions in extra.libraries.items():
        if functions:
            make_library(prefix / "lib" / name, functions)
        links[Path("lib", name).with_suffix("")] = (
            prefix / "lib" / name if functions else next(f for f in files if f.name == name))
    for link, file in links.items():
        (prefix / link).parent.mkdir(parents=True, exist_ok=True)
        (prefix / link).symlink_to(file)
    return True


def rpath() -> str:
    """From lib/fftcompare or its folder python, as a word for a Makefile's rule."""
    folders = ["..", "ipp"] + [f"{up}/python3.{minor}/{kind}-packages/nvidia/cu13/lib"
                               for up in ("..", "../..") for minor in range(9, 20)
                               for kind in ("site", "dist")]
    return "'" + ":".join(f"$$ORIGIN/{folder}" for folder in folders) + "'"


def finish(extras: list[Extra], prefix: Path, plugins: Path) -> None:
    (plugins / "extras.txt").write_text("".join(
        f"{extra.name}\tin fftcompare's environment, run pip install {shlex.join(extra.to_run)}\n"
        for extra in extras))
    # IPP opens the code for a processor by a longer name than the one that its wheel has.
    for domain in "is" if IPP in extras else "":
        for processor in ("y8", "l9", "k0", "d1"):
            real = prefix / "lib" / f"libipp{domain}{processor}.so.12"
            make_library(real, [])
            make_library(plugins / "ipp" / f"{real.name}.1", [], str(real),
                         "-Wl,-rpath,$ORIGIN/../..")
