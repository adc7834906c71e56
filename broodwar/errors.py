"""The root of Comsat's errors, and help with misspelt names."""

from collections.abc import Iterable
from difflib import get_close_matches


class ComsatError(Exception):
    """An expected failure. The message is one line, fit to show to a user."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the nearest names. Empty when none is near."""
    by_folded = {name.casefold(): name for name in sorted(known)}
    wanted = typed.casefold()
    near = get_close_matches(wanted, by_folded, n=3, cutoff=0.65)
    near += [name for name in by_folded if wanted and wanted in name and name not in near]
    offers = " or ".join(f"'{by_folded[name]}'" for name in near[:3])
    return f" Did you mean {offers}?" if offers else ""
