"""The folders that compiled kernels are kept in.

Numba notices edits to a kernel's own file only, and trusts whatever it finds in its cache. So each
kernel has a folder that is named for all that it uses, with a checksum of the files in it.
"""

import hashlib
import os
import pickle
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np
from platformdirs import user_cache_path

_CHECKSUM = "checksum"


def dependencies(kernel: FunctionType, options: object) -> tuple[set[FunctionType], str]:
    """The functions that a kernel calls at any depth, and a hash of their code and constants."""
    seen: set[object] = set()
    digest = hashlib.sha256(f"{np.__version__} {options}".encode())
    for piece in _contents(kernel, (), seen):
        digest.update(pickle.dumps(piece))
    helpers = {value for value in seen if isinstance(value, FunctionType)} - {kernel}
    return helpers, digest.hexdigest()[:12]


def _contents(value: object, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """A value as plain data. Of a module, only the `names` that the code uses count."""
    if isinstance(value, ModuleType | FunctionType | type):
        module = value.__name__ if isinstance(value, ModuleType) else value.__module__
        if module.partition(".")[0] in ("numpy", *sys.stdlib_module_names):
            yield value.__name__
            return
    match value:
        case ModuleType() if (value, names) not in seen:
            seen.add((value, names))
            yield from _contents([vars(value).get(name) for name in names], names, seen)
        case FunctionType() if value not in seen:
            seen.add(value)
            names = tuple(_names_in(value.__code__))
            used = [value.__globals__.get(name) for name in names]
            enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
            yield from _contents([value.__code__, value.__defaults__, used, enclosed], names, seen)
        case ModuleType() | FunctionType():
            yield value.__name__
        case CodeType():
            yield value.co_code, value.co_names, value.co_varnames
            yield from _contents(value.co_consts, names, seen)
        case EnumType():
            yield repr(value.__members__)
        case type():  # a named tuple
            yield repr([getattr(value, name, None) for name in ("_fields", "_field_defaults")])
        case tuple() | list():
            yield len(value), getattr(value, "_fields", None)
            for item in value:
                yield from _contents(item, names, seen)
        case np.ndarray() if value.dtype.names:  # the padding between fields holds anything
            yield str(value.dtype)
            yield from _contents([value[name] for name in value.dtype.names], names, seen)
        case np.ndarray():
            yield str(value.dtype), value.shape, value.tobytes()
        case _:
            yield repr(value)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # a comprehension, or an inner function
            yield from _names_in(constant)


def cache_folder(users_choice: str | None) -> Path:
    return Path(users_choice or user_cache_path("comsat", appauthor=False) / "kernels")


def checked_folder(root: str, name: str) -> Path | None:
    """The folder, emptied if any file in it is damaged. None if it cannot be used."""
    folder = cache_folder(root) / name
    if not _is_intact(folder):
        shutil.rmtree(folder, ignore_errors=True)
        if _checksum(folder):  # the damage is still there
            return None
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def write_checksum(folder: Path) -> None:
    with suppress(OSError):
        if not _is_intact(folder):
            (folder / _CHECKSUM).write_bytes(_checksum(folder))


def _is_intact(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return b"".join(b"%08x\n" % zlib.crc32(file.read_bytes()) for file in files)
