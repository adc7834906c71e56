"""A counter-build as a file, which never replaces one that Comsat did not write."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from comsat.broodwar import ComsatError
from comsat.parsers import Build, kasobot_json
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.configs import bot_config, config_json, named_for_bot
from comsat.queries.books.index import digest
from comsat.warehouse.storage.database import PathLike

if TYPE_CHECKING:
    from comsat.queries.what_if.counter import CounterBuild


def file_text(build: Build, bot: Bot | None, opponent: str) -> str:
    """A bot that can choose by its opponent's name plays it against that one."""
    if bot is None:
        return kasobot_json(build)
    [named] = filter(None, named_for_bot(bot, [build]))
    enemies = None if bot.format == "openers" else {opponent: {str(build.race): {named.name: 1}}}
    return config_json(bot_config(bot, [named], None, enemies))


def write_counter(found: "CounterBuild", path: PathLike, *, force: bool = False) -> None:
    """Write the build, and beside it `NAME.comsat`, by which a later run knows it for Comsat's.

    A file that Comsat did not write, or that was edited, is replaced only with `force`.
    """
    path, content = Path(path), found.text.encode(errors="backslashreplace")
    require_free(path, force=force)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        _receipt(path).write_text(digest(content) + "\n", "ascii")
    except OSError as error:
        raise ComsatError(f"Cannot write {error.filename or path}: {error.strerror}.") from error


def require_free(path: Path, *, force: bool) -> None:
    """To ask before the search, so that none is wasted."""
    try:
        if not path.name or (path.exists() and not path.is_file()):
            raise ComsatError(f"{path} is not a file. Name one, such as counter.json.")
        if blocking := next((it for it in path.parents if it.is_file()), None):
            raise ComsatError(f"Cannot write {path}: {blocking} is a file.")
        is_taken = path.exists() and not _is_ours(path)
    except OSError as error:
        raise ComsatError(f"Cannot write {path}: {error.strerror}.") from error
    if is_taken and not force:
        raise ComsatError(
            f"{path} is not as Comsat wrote it, so nothing was written. "
            "Move it, or add --force to overwrite it."
        )


def _receipt(path: Path) -> Path:
    """No format has room for a mark of ours."""
    return path.with_name(f"{path.name}.comsat")


def _is_ours(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return _receipt(path).read_bytes().strip() == digest(path.read_bytes()).encode()
    return False
