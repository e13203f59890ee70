"""Which of the two clubs a sentence is about."""

import re
from collections.abc import Iterator

from core.match import SIDES, Side
from core.report.material import Material

_A_MANAGERS_SIDE = re.compile(
    r"(?:[A-Z][\w-]+ (?:(?:ten|van|de) )?){0,2}([A-Z][\w-]+)['’]s? (?:men|side|charges|team)\b"
)


def sides_named(text: str, material: Material) -> list[Side]:
    """In the order that they come."""
    mentions = material.linker.mentions(text)
    return list(dict.fromkeys(one.side for one in mentions if one.side and one.kind in ("team", "side")))


def with_clubs_for_managers(text: str, material: Material) -> str:
    """`Ten Hag's men` means nothing to a reader who has not met him."""
    found = _A_MANAGERS_SIDE.match(text)
    if not found or sides_named(found[0], material) or not (side := _managed_by(found[1], material)):
        return text
    return material.match.team(side) + text[found.end() :]


def is_of_an_unknown_manager(text: str, material: Material) -> bool:
    found = _A_MANAGERS_SIDE.match(text)
    return bool(found and not sides_named(found[0], material) and not _managed_by(found[1], material))


def with_the_players_club(text: str, material: Material) -> str:
    """Team news that names only players, all on one team sheet, is told as that club's."""
    mentions = material.linker.mentions(text)
    sides = {player.side for one in mentions for player in one.players}
    if len(sides) != 1 or sides_named(text, material) or mentions[0].start or not mentions[0].players:
        return text
    return f"for {material.match.team(sides.pop())}, {text}"


def _managed_by(surname: str, material: Material) -> Side | None:
    """The club that the editor keeps him for, or that the commentary does, or whose team he picks, or that all it says
    of him is about."""
    kept = {side: material.match.club(side) for side in SIDES}
    sides = {side for side, club in kept.items() if club and surname in (club.manager or "").split()}
    sides = sides or {side for name, side in material.state.managers if name == surname}
    sides = sides or set(_picking_for(surname, material))
    background = [one for one in material.state.context if one.topic != "run_of_play" and surname in one.sentence]
    votes = [one.side for one in background if one.side]
    sides = sides or set(votes if len(votes) > 1 else ())
    return sides.pop() if len(sides) == 1 else None


def _picking_for(surname: str, material: Material) -> Iterator[Side]:
    """From team news that opens on him, and names several players."""
    for news in (one.sentence for one in material.state.context if one.topic == "team_news"):
        players = [one.players[0] for one in material.linker.mentions(news) if len(one.players) == 1]
        if len(players) > 1 and re.match(rf"(?:[\w-]+ ){{0,2}}{surname} [a-z]", news):
            yield from (player.side for player in players)
