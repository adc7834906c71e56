"""Where the game, its ladders and bots keep their files on this computer."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_documents_path

MOST_COUNTED = 5000  # files


class GameFolder(NamedTuple):
    """`is_clients` if the game lists what is in it."""

    path: Path
    owner: str
    is_clients: bool = False


def game_folders() -> list[GameFolder]:
    """Those that exist. OneDrive moves Documents, and names it in the user's language."""
    home = Path.home()
    drives = [*_matching(home, "OneDrive*"), *_from_environment("OneDrive", "OneDriveCommercial")]
    drives += _matching(home, "Library/CloudStorage/OneDrive*")
    documents = [
        user_documents_path(),
        home / "Documents",
        *(d for drive in drives for d in _matching(drive, "*")),
    ]
    on_a_mac = home / "Library/Application Support"
    app_data = [*_from_environment("APPDATA"), home / "AppData/Roaming", on_a_mac]
    programs = [Path.cwd(), home, *_from_environment("ProgramFiles(x86)", "ProgramFiles")]
    programs += [drive / os.sep for drive in _from_environment("SystemDrive")]
    places = [
        (
            [*documents, on_a_mac / "Blizzard"],
            "StarCraft/Maps/Replays",
            "Remastered and ShieldBattery",
            True,
        ),
        (programs, "StarCraft*/Maps/Replays", "StarCraft 1.16", True),
        (app_data, "ShieldBattery*/replays", "ShieldBattery's downloads", False),
        ([Path.cwd(), home], "bwapi-data", "BWAPI", False),
        (programs, "StarCraft*/bwapi-data", "BWAPI", False),
        ([home], ".scbw/games", "sc-docker", False),
        (app_data, "scbw/games", "sc-docker", False),
    ]
    found: dict[Path, GameFolder] = {}
    for roots, pattern, owner, is_clients in places:
        for path in (path.resolve() for root in roots for path in _matching(root, pattern)):
            found.setdefault(path, GameFolder(path, owner, is_clients))
    return list(found.values())


def _from_environment(*names: str) -> list[Path]:
    return [Path(value) for name in names if (value := os.environ.get(name))]


def _matching(root: Path, pattern: str) -> Iterator[Path]:
    """Folders, in any letter case: the game and ShieldBattery spell them differently."""
    any_case = "".join(f"[{c.lower()}{c.upper()}]" if c.isalpha() else c for c in pattern)
    with suppress(OSError):
        yield from sorted(path for path in root.glob(any_case) if path.is_dir())


def replay_count(folder: Path) -> int:
    """Among its first files."""
    names = (name for _, _, names in os.walk(folder) for name in names)
    return sum(name.lower().endswith(".rep") for name in islice(names, MOST_COUNTED))
