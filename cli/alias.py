"""`comsat alias`."""

from pathlib import Path
from typing import Annotated

import typer

from comsat import queries, warehouse
from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import plural
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, say

_MOST_NAMED = 5


def alias(
    names: Annotated[
        list[str] | None, typer.Argument(help="The name to keep, and then its other spellings.")
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Make these spellings players of their own again.")
    ] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="List names that play alike. Joins nothing.")
    ] = False,
    player: Annotated[str | None, typer.Option(help="Suggest only for this player.")] = None,
    min_probability: Annotated[
        float | None, typer.Option(help="Suggest pairs from this chance up; 0.5 by default.")
    ] = None,
    import_file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add the aliases of a CSV file.")
    ] = None,
    export_file: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Write the aliases as CSV.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --export overwrite a file.")] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Count several spellings as one player, and list, suggest, import or export aliases.

    Example: comsat alias "Iron bot" Iron Iron2017
    """
    if sum(map(bool, (names or remove, suggest, import_file, export_file))) > 1:
        raise ComsatError("Give only one of names, --suggest, --import and --export.")
    if not suggest and (player, min_probability) != (None, None):
        raise ComsatError("--player and --min-probability go with --suggest.")
    if force and not export_file:
        raise ComsatError("--force goes with --export.")
    if suggest:
        _suggest(db, player, 0.5 if min_probability is None else min_probability, output)
        return
    if export_file:
        count = warehouse.export_aliases(db, export_file, force=force)
        (say if output is Format.TABLE else note)(f"Wrote {_aliases(count)} to {export_file}.")
        return
    if import_file:
        _import(db, import_file)
    elif remove and names:
        warehouse.remove_alias(db, names)
    elif names and len(names) > 1:
        warehouse.add_alias(db, names[0], names[1:])
    elif names or remove:
        raise ComsatError("Give the name to keep and another spelling, or --remove and a spelling.")
    print_frame(queries.aliases(db), output)


def _aliases(count: int) -> str:
    return f"{count:,} alias{'es' * (count != 1)}"


def _import(db: Path, file: Path) -> None:
    done = warehouse.import_aliases(db, file)
    note(f"Added {_aliases(done.added)}; {done.already_known:,} already known.")
    if done.unseen:
        named = ", ".join(f"'{spelling}'" for spelling in done.unseen[:_MOST_NAMED])
        more = ", ..." * (len(done.unseen) > _MOST_NAMED)
        note(f"No game has {plural(len(done.unseen), 'spelling')} of those yet: {named}{more}")


def _suggest(db: Path, player: str | None, least_probability: float, output: Format) -> None:
    from comsat.queries.identity.identifying import INFERRED_WORDS
    from comsat.queries.identity.suggestions import suggestion_notes
    from comsat.queries.session import read_session

    with read_session(db):
        rows = queries.alias_suggestions(db, player=player, least_probability=least_probability)
        notes = suggestion_notes(db, player)
    if output is not Format.TABLE:
        print_frame(rows, output)
    elif rows.is_empty():
        say("No two names play alike enough.")
    else:
        print_frame(rows["name", "spelling", "probability", "command"], output)
        notes.insert(0, f"{INFERRED_WORDS} Nothing is joined until you run a command.")
    if rows["command"].has_nulls():
        notes.append("Some names cannot safely go in a command. Join those with --import.")
    for words in notes:
        note(words)
