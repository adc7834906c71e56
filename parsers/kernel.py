"""Numba kernels that cost nothing until they are first called.

A kernel may call plain functions, which are compiled along with it. With NUMBA_DISABLE_JIT=1
everything runs as ordinary Python, for debuggers and fuzzers.
"""

import functools
import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

_KNOWN_NUMBAS = [(0, 68)]  # those whose private parts `_load` has been tried with
_OPTIONS = {"boundscheck": True, "no_cfunc_wrapper": True}  # no C code calls them

_lock = threading.Lock()
_registered: set[FunctionType] = set()


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` on its first call, and keep the code in the user's cache folder."""
    compiled: Callable[P, R] | None = None

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal compiled
        if compiled is None:
            with _lock:
                compiled = compiled or _compile(function)
        return compiled(*args, **kwargs)

    return call


def _compile(function: Any) -> Any:
    import numba
    from numba.extending import register_jitable
    from platformdirs import user_cache_path

    # Numba notices edits to a kernel's own file only, so the folder is named for all it uses.
    fingerprint = hashlib.sha256()
    for value in _used_by(function, {function}):
        if isinstance(value, FunctionType):
            code = value.__code__
            fingerprint.update(code.co_code + repr((code.co_consts, code.co_names)).encode())
            if value not in _registered:
                _registered.add(value)
                # Helpers allocate nothing, which spares reference counting on every call.
                register_jitable(**_OPTIONS, _nrt=False)(value)
        elif isinstance(value, np.ndarray):
            fingerprint.update(value.tobytes())
        elif isinstance(value, EnumType):
            fingerprint.update(repr(value.__members__).encode())
        elif isinstance(value, int | float | np.dtype):
            fingerprint.update(repr(value).encode())

    users_choice = numba.config.CACHE_DIR
    root = users_choice or user_cache_path("comsat", appauthor=False) / "kernels"
    numba.config.CACHE_DIR = f"{root}/{fingerprint.hexdigest()[:12]}"
    try:
        dispatcher = numba.njit(**_OPTIONS, cache=True, nogil=True)(function)
    except RuntimeError:  # no folder is writable
        return numba.njit(**_OPTIONS, nogil=True)(function)
    finally:
        numba.config.CACHE_DIR = users_choice
    if numba.version_info.short in _KNOWN_NUMBAS and not numba.config.DISABLE_JIT:
        dispatcher._cache.load_overload = functools.partial(_load, dispatcher._cache)
    return dispatcher


def _load(cache: Any, signature: Any, context: Any) -> Any:
    """Numba's own way first sets up the whole compiler, which takes longer than all the loading."""
    from numba.core.runtime import rtsys

    rtsys.initialize(context)
    with cache._guard_against_spurious_io_errors():
        return cache._load_overload(signature, context)


def _used_by(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    """The helpers and constants that a function names, and those that they name."""
    names = function.__code__.co_names
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    for module in [value for value in values if isinstance(value, ModuleType)]:
        if module.__name__.startswith("comsat."):
            values += [getattr(module, name) for name in names if hasattr(module, name)]
    for value in values:
        if not inspect.isfunction(value):
            yield value
        elif value not in seen:
            seen.add(value)
            yield value
            yield from _used_by(value, seen)
