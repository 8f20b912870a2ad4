"""Compiles functions with numba, and keeps the machine code in the user's cache folder."""

import hashlib
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.codegen import get_host_cpu_features

F = TypeVar("F", bound=Callable[..., Any])

CACHE = platformdirs.user_cache_path("shoutan", appauthor=False)
_APART = "SHOUTAN_COMPILING"  # set in the process that compiles
_OPTIONS = {"error_model": "numpy"}
_HELPER = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}

log = logging.getLogger(__name__)


def compiled(signature: str, *, nogil: bool = False) -> Callable[[F], F]:
    """Mark a function that Python calls. It is compiled or loaded at import, so never while a player waits.

    Give `nogil` only to long work: getting the interpreter lock back can take milliseconds.
    """

    def decorate(function: F) -> F:
        source = Path(function.__code__.co_filename).parent
        _compile_apart(source, function.__module__.rpartition(".")[0])
        numba.config.CACHE_DIR = folder = str(_code_folder(source))
        build = numba.njit(signature, cache=True, nogil=nogil, **_OPTIONS)
        try:
            return cast(F, build(function))
        except numba.NumbaError:
            raise
        except Exception:  # numba unpickles its cache, and a damaged pickle can raise anything
            log.warning("The compiled code in %s is damaged; compiling it again.", folder)
            shutil.rmtree(folder, ignore_errors=True)
            return cast(F, build(function))

    return decorate


def helper(function: F) -> F:
    """Mark a function that only compiled code of the same folder calls. It cannot allocate arrays.

    Giving up allocation lets numba drop its reference counting, which costs more than most helpers do.
    """
    return cast(F, numba.njit(**_HELPER)(function))


def inlined(function: F) -> F:
    """A `helper` that always becomes part of its caller."""
    return cast(F, numba.njit(forceinline=True, **_HELPER)(function))


def machine_folder(module: ModuleType) -> Path:
    """A folder for facts that hold only for this module's compiled code on this processor."""
    processor = hashlib.sha256(f"{numba.__version__} {numba.config.CPU_NAME} {processor_features()}".encode())
    folder = _code_folder(Path(str(module.__file__)).parent) / processor.hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def processor_features() -> str:
    """The instruction sets that numba compiles for, such as `+avx2,-avx512f`."""
    chosen = numba.config.CPU_FEATURES
    return str(get_host_cpu_features() if chosen is None else chosen)


@cache
def _code_folder(source: Path) -> Path:
    """Name the cache after all compiled code in `source`: numba overlooks a change to a helper in another file."""
    texts = [path.read_bytes() for path in sorted(source.glob("*.py"))]
    digest = hashlib.sha256(b"".join(text for text in texts if b"board.jit" in text or b"numba" in text))
    return CACHE / "compiled" / f"{source.name}-{digest.hexdigest()[:12]}"


@cache
def _compile_apart(source: Path, package: str) -> None:
    """On a first start, fill the cache from another process: the compiler keeps the memory that it takes."""
    installation = hashlib.sha1(bytes(source)).hexdigest()  # as numba names it
    if package and not os.environ.get(_APART) and not any(_code_folder(source).glob(f"*{installation}")):
        log.info("Compiling the %s code for this processor (first start only)…", source.name)
        modules = [f"{package}.{path.stem}" for path in source.glob("*.py") if b"\n@compiled(" in path.read_bytes()]
        settings = os.environ | {_APART: "1", "PYTHONPATH": os.pathsep.join(sys.path)}
        subprocess.run(
            [sys.executable, "-Pc", f"import {', '.join(modules)}"], env=settings, input=b"", capture_output=True
        )
