"""The builds in the files and folders that an argument names."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from comsat.broodwar import ComsatError
from comsat.broodwar.errors import did_you_mean

if TYPE_CHECKING:
    from comsat.parsers import Build
    from comsat.parsers.builds.reader import BuildFile


def named_builds(
    paths: list[Path], opening: str | None, on_problem: Callable[[str], None] | None = None
) -> list[tuple[str, "Build", "BuildFile"]]:
    """The builds in files, folders and zips. Among several files, a name says which it is from.

    A file that cannot be read is an error, unless there are others and `on_problem` takes it.
    """
    from comsat.parsers.builds.reader import read_build_files

    files = [file for path in paths for file in read_build_files(path)]
    for problem in filter(None, (file.problem for file in files)):
        if len(files) == 1 or not on_problem:
            raise ComsatError(problem)
        on_problem(problem)
    builds = [(file, build) for file in files for build in file.builds]
    if not builds:
        raise ComsatError(f"None of the {len(files):,} files could be read.")
    if opening is not None:
        names = [build.name for _, build in builds]
        exact = [pair for pair in builds if pair[1].name == opening]
        builds = exact or [pair for pair in builds if pair[1].name.casefold() == opening.casefold()]
        if not builds:
            raise ComsatError(f"No opening is called '{opening}'.{did_you_mean(opening, names)}")
    if len(files) == 1:
        return [(build.name, build, file) for file, build in builds]
    return [(f"{f.path}" + f": {b.name}" * (b.name != f.path.stem), b, f) for f, b in builds]
