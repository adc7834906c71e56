"""Numba kernels that cost nothing until they are first called.

A kernel may call plain functions, which are compiled along with it. With NUMBA_DISABLE_JIT=1
everything runs as ordinary Python, for debuggers and fuzzers.
"""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

from comsat.broodwar.interrupts import uninterrupted
from comsat.parsers import kernel_cache

P = ParamSpec("P")
R = TypeVar("R")

_OPTIONS = {"boundscheck": True}

_lock = threading.Lock()
_registered: set[FunctionType] = set()
_names: list[str] = []
_may_compile: ContextVar[Callable[[str], bool] | None] = ContextVar("may compile", default=None)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` on its first call, and keep the code in the user's cache folder."""
    compiled: Callable[P, R] | None = None
    _names.append(name := f"{function.__module__}.{function.__name__}")

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal compiled
        if compiled is not None:
            return compiled(*args, **kwargs)
        if (may_compile := _may_compile.get()) and not may_compile(name):
            return function(*args, **kwargs)
        # A KeyboardInterrupt inside LLVM's callbacks would be swallowed, or crash the process.
        with uninterrupted():
            with _lock:
                compiled = compiled or cast("Callable[P, R]", _compile(function))
            return compiled(*args, **kwargs)

    return call


def kernel_count() -> int:
    """Of those that have been imported."""
    return len(_names)


@contextmanager
def compiling_only(may_compile: Callable[[str], bool]) -> Iterator[None]:
    """Within it, a kernel whose name is turned down runs as plain Python."""
    token = _may_compile.set(may_compile)
    try:
        yield
    finally:
        _may_compile.reset(token)


def _compile(function: Any) -> Any:
    import numba
    from numba.extending import register_jitable

    if numba.config.DISABLE_JIT:
        return function
    helpers, fingerprint = kernel_cache.dependencies(function, _OPTIONS)
    for helper in helpers - _registered:
        register_jitable(**_OPTIONS)(helper)
        _registered.add(helper)

    users_choice = numba.config.CACHE_DIR
    folder = kernel_cache.checked_folder(users_choice, f"{function.__name__}-{fingerprint}")
    numba.config.CACHE_DIR = str(folder)
    try:
        dispatcher = numba.njit(function, **_OPTIONS, nogil=True, cache=folder is not None)
    finally:
        numba.config.CACHE_DIR = users_choice

    def call(*args: Any, **kwargs: Any) -> Any:
        known_signatures = len(dispatcher.overloads)
        try:
            answer = dispatcher(*args, **kwargs)
        except OSError:  # the code was compiled but could not be saved, as on a full disk
            return dispatcher(*args, **kwargs)
        if folder and len(dispatcher.overloads) > known_signatures:
            kernel_cache.write_checksum(folder)
        return answer

    return call
