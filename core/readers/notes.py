"""What a reader dropped or guessed. The preview and the command line tell the user."""

from collections.abc import Iterable

Notes = list[str]
_EXAMPLES, _EXAMPLE_CHARACTERS = 4, 40


def examples(values: Iterable[str]) -> str:
    """A few of the values, quoted and cut short."""
    distinct = list(dict.fromkeys(values))
    shown = [f"“{value[:_EXAMPLE_CHARACTERS]}{'…' * (len(value) > _EXAMPLE_CHARACTERS)}”" for value in distinct]
    more = f" and {len(distinct) - _EXAMPLES} more" if len(distinct) > _EXAMPLES else ""
    return ", ".join(shown[:_EXAMPLES]) + more


def note(notes: Notes, what: str, values: Iterable[str]) -> None:
    """Says nothing when there are no values."""
    if shown := examples(values):
        notes.append(f"{what}: {shown}.")
