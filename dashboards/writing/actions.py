"""Each thing that a form can ask for. It gives words for the user, or none if the page shows it."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from comsat import warehouse
from comsat.broodwar import ComsatError
from comsat.dashboards.writing.drops import drop_folder
from comsat.dashboards.writing.ingester import Ingester
from comsat.queries.names import find_game, find_player
from comsat.queries.session import read_session
from comsat.warehouse.game_folders import game_folders
from comsat.warehouse.ingesting.forget import forget_version
from comsat.warehouse.preferences import set_me
from comsat.warehouse.samples import SAMPLES
from comsat.warehouse.staging import stage_replay
from comsat.warehouse.storage.database import PathLike

_MOST_NAME_LETTERS = 200


class Form(NamedTuple):
    db: PathLike
    ingester: Ingester
    fields: Mapping[str, str]

    def need(self, name: str) -> str:
        if not (value := self.fields.get(name, "")).strip() or "\0" in value:
            raise ComsatError(f"Fill in the {name}.")
        return value

    def player(self, name: str) -> str:
        with read_session(self.db) as connection:
            return find_player(connection, self.need(name))


def _follow(form: Form) -> None:
    """Windows copies a path with quotes around it."""
    if not (typed := form.need("path").strip().strip('"')):
        raise ComsatError("Fill in the path.")
    path = Path(os.path.expanduser(typed)).resolve()  # noqa: PTH111, which raises for ~nobody
    if not path.exists():
        raise ComsatError(f"There is no file or folder at {path}.")
    if path.is_dir() and path not in form.ingester.folders:
        form.ingester.follow([*form.ingester.folders, path])
    form.ingester.stop_passing_over(path)
    form.ingester.add([path])


def _unfollow(form: Form) -> None:
    form.ingester.follow([path for path in form.ingester.folders if str(path) != form.need("path")])


def _read_samples(form: Form) -> None:
    form.ingester.add([SAMPLES])


def _forget_samples(form: Form) -> None:
    warehouse.forget(form.db, [SAMPLES])


def _read_dropped(form: Form) -> None:
    if not (folder := drop_folder(form.db, form.need("drop"))).is_dir():
        raise ComsatError("No file was dropped.")
    form.ingester.add(sorted(folder.iterdir()))  # by name, so each that is not read is told of


def _say_who(form: Form) -> None:
    set_me(form.db, form.player("name") if "name" in form.fields else "")


def _join(form: Form) -> None:
    if len(name := form.need("name")) > _MOST_NAME_LETTERS:
        raise ComsatError(f"A name has at most {_MOST_NAME_LETTERS} letters.")
    warehouse.add_alias(form.db, name, [form.player("spelling")])


def _part(form: Form) -> None:
    warehouse.remove_alias(form.db, [form.need("spelling")])


def _forget(form: Form) -> None:
    path = Path(form.need("path"))
    on_disk = next((file for file in (path, *path.parents) if file.is_file()), None)
    is_followed = on_disk and any(map(on_disk.is_relative_to, form.ingester.folders))
    if on_disk and is_followed and form.fields.get("status") != "replaced":
        if on_disk != path:
            raise ComsatError(
                f"It would be read again from {on_disk.name}, which is in a followed folder. Move "
                "that out of there, or stop following it under Add games."
            )
        form.ingester.pass_over(path)
    forget_version(form.db, form.need("path"), form.fields.get("source", ""))


def _stage(form: Form) -> str:
    if not (clients := [folder.path for folder in game_folders() if folder.is_clients]):
        raise ComsatError("StarCraft's folder of replays was not found on this computer.")
    with read_session(form.db) as connection:
        game_id = find_game(connection, form.need("game"))
    folder = next((path for path in clients if path in form.ingester.folders), clients[0])
    copy = stage_replay(form.db, game_id, folder)
    return f"In StarCraft's replays, open the folder {copy.parent.name}, and then {copy.stem}."


ACTIONS: dict[str, Callable[[Form], str | None]] = {
    "follow": _follow,
    "unfollow": _unfollow,
    "samples": _read_samples,
    "forget-samples": _forget_samples,
    "dropped": _read_dropped,
    "me": _say_who,
    "alias": _join,
    "unalias": _part,
    "forget": _forget,
    "stage": _stage,
}
