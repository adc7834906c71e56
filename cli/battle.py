"""`comsat battle`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from comsat import queries
from comsat.broodwar import ComsatError, format_time
from comsat.broodwar.serialising import percent, plural
from comsat.cli.common.options import Format, FormatOption
from comsat.cli.common.output import note, print_frame, print_table

_ALWAYS_LEFT_OUT = "terrain, fog of war and all other spells"


def battle(
    first: Annotated[str | None, typer.Argument(help="Such as '12 marine +1, 2 medic'.")] = None,
    second: Annotated[str | None, typer.Argument(help="The other army.")] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A battle for each attacker and defender.")
    ] = None,
    control: Annotated[
        Literal["script", "evolution"],
        typer.Option(case_sensitive=False, help="How the first army is controlled."),
    ] = "script",
    scripts: Annotated[int, typer.Option(metavar="2|6", help="Evolution's portfolio.")] = 6,
    evaluations: Annotated[
        int | None, typer.Option(metavar="N", help="Plans that evolution tries at each step.")
    ] = None,
    trials: Annotated[int | None, typer.Option(metavar="N", help="Placements to try.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The first placement's.")] = 0,
    output: FormatOption = Format.TABLE,
) -> None:
    """Simulate a battle between two armies on open ground.

    Example: comsat battle "12 marine, 2 medic" "20 zergling"
    """
    options: queries.BattleOptions = {"control": control, "scripts": scripts}
    options |= {"trials": trials, "seed": seed}
    if evaluations is not None:
        options["evaluations"] = evaluations
    if file and first is None:
        rows = queries.battles(file, **options)
    elif first is not None and second is not None and not file:
        rows = queries.battle(first, second, **options)
    else:
        raise ComsatError("Give two armies, each in quotes, or --file CSV.")
    if output is not Format.TABLE:
        print_frame(rows, output)
        return
    if file:
        print_frame(
            rows.select("first_wins", "first", "second", "first_left", "second_left"), output
        )
        note(f"Simulated, without {_ALWAYS_LEFT_OUT.replace('all other ', '')}.")
        return
    row = rows.row(0, named=True)
    chances = {"first": row["first_wins"], "second": 1 - row["first_wins"]}
    print_table(
        ("army", "wins", "left"),
        [
            (row[side], percent(share), row[f"{side}_left"] or "nothing")
            for side, share in chances.items()
        ],
    )
    evolved = ", with the first army's control evolved" * (control == "evolution")
    note(
        f"Simulated from {plural(row['trials'], 'placement')}{evolved}."
        f" What is left is from the middle one, after {format_time(row['frames'])}."
    )
    note(f"Left out: {'; '.join(filter(None, (row['left_out'], _ALWAYS_LEFT_OUT)))}.")
