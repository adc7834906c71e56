"""Which spellings are one player, and which one map."""

from collections import defaultdict

import polars as pl

from comsat.broodwar.maps import plain_map_name
from comsat.warehouse.storage.arrow import as_table
from comsat.warehouse.storage.database import Connection

Spelling = tuple[str, bool]  # and whether it is loose, as in a file name


def refresh_names(connection: Connection) -> None:
    """Bring `names` up to date, and add the reports whose players changed to `touched`."""
    spellings = connection.sql(
        "SELECT name, loose FROM report_players UNION SELECT player, true FROM source_tallies"
        " UNION SELECT opponent, true FROM source_tallies"
    ).fetchall()
    aliases = dict(connection.sql("SELECT spelling, name FROM aliases").fetchall())
    rows = [(*spelling, name) for spelling, name in resolve_spellings(spellings, aliases).items()]
    schema = {"spelling": pl.String, "loose": pl.Boolean, "name": pl.String}
    with as_table(connection, "resolved", pl.DataFrame(rows, schema, orient="row")):
        connection.execute(
            """
            INSERT INTO touched
            SELECT p.report_id FROM report_players p
            JOIN (FROM names EXCEPT FROM resolved) old
                ON old.spelling = p.name AND old.loose = p.loose;
            DELETE FROM names;
            INSERT INTO names FROM resolved;
            """
        )


def resolve_spellings(spellings: list[Spelling], aliases: dict[str, str]) -> dict[Spelling, str]:
    """A loose spelling finds its player by itself, if only one fits."""
    exact = {text for text, loose in spellings if not loose}
    players, loose_forms = defaultdict(set), defaultdict(list)
    for text in exact | aliases.keys() | set(aliases.values()):
        players[_squeeze(text)].add(resolve_alias(text, aliases))
    for text, _ in spellings:
        loose_forms[_squeeze(text)].append(text)

    def name_of(text: str, loose: bool) -> str:
        fitting = players[_squeeze(text)]
        if not loose or text in exact or text in aliases or len(fitting) > 1:
            return resolve_alias(text, aliases)
        # With no exact spelling to go by, the one that kept its capitals is nearest.
        forms = loose_forms[_squeeze(text)]
        return next(iter(fitting), None) or min(forms, key=lambda form: (form.isupper(), form))

    return {spelling: name_of(*spelling) for spelling in spellings}


def resolve_alias(name: str, aliases: dict[str, str]) -> str:
    while name in aliases:
        name = aliases[name]
    return name


def _squeeze(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").split())


def refresh_map_names(connection: Connection) -> None:
    """The same for `map_names`. A map goes by the spelling that kept most spaces and capitals."""
    spellings = defaultdict(set)
    for key, title in connection.sql(
        "SELECT DISTINCT map_key, map FROM reports WHERE map_key IS NOT NULL"
    ).fetchall():
        spellings[key].add(plain_map_name(title))
    rows = [
        (key, min(names, key=lambda name: (-name.count(" "), name.isupper(), name)))
        for key, names in spellings.items()
    ]
    schema = {"map_key": pl.String, "name": pl.String}
    with as_table(connection, "resolved", pl.DataFrame(rows, schema, orient="row")):
        connection.execute(
            """
            INSERT INTO touched
            SELECT report_id FROM reports
            SEMI JOIN (FROM map_names EXCEPT FROM resolved) USING (map_key);
            DELETE FROM map_names;
            INSERT INTO map_names FROM resolved;
            """
        )
