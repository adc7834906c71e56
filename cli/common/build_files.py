"""The builds in the files and folders that an argument names."""

from pathlib import Path
from typing import TYPE_CHECKING

from comsat.broodwar import ComsatError
from comsat.broodwar.errors import did_you_mean

if TYPE_CHECKING:
    from comsat.parsers import Build


def named_builds(paths: list[Path], opening: str | None) -> list[tuple[str, "Build"]]:
    """The builds in files and folders. Among several files, a name says which it is from."""
    from comsat.parsers import read_builds

    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    if not files:
        raise ComsatError(f"There are no .json files in {paths[0]}.")
    builds = [(file, build) for file in files for build in read_builds(file)]
    if opening is not None:
        names = [build.name for _, build in builds]
        exact = [pair for pair in builds if pair[1].name == opening]
        builds = exact or [pair for pair in builds if pair[1].name.casefold() == opening.casefold()]
        if not builds:
            raise ComsatError(f"No opening is called '{opening}'.{did_you_mean(opening, names)}")
    if len(files) == 1:
        return [(build.name, build) for _, build in builds]
    return [(str(file) + f": {b.name}" * (b.name != file.stem), b) for file, b in builds]


def _files_in(folder: Path) -> list[Path]:
    found = *folder.rglob("*.json"), *folder.rglob("*_Config.txt")
    return sorted(file for file in found if file.name != "index.json")
