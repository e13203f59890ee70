"""Which of the two clubs a sentence is about."""

import re
from collections.abc import Iterator

from core.match import SIDES, Side
from core.report.material import Material

_A_MANAGERS_SIDE = re.compile(
    r"(?:^(?:[A-Z][\w-]+ (?:(?:ten|van|de) )?){0,2}|(?<=[a-z] )(?<!ten )(?<!van )(?<!de ))"
    r"([A-Z][\w-]+)['’]s? (?:men|side|charges|team(?! (?:selection|talk|news)))\b"
)


def sides_named(text: str, material: Material) -> list[Side]:
    """In the order that they come."""
    mentions = material.linker.mentions(text)
    return list(dict.fromkeys(one.side for one in mentions if one.side and one.kind in ("team", "side")))


def with_clubs_for_managers(text: str, material: Material) -> str:
    """`Ten Hag's men` means nothing to a reader who has not met him."""
    found = _A_MANAGERS_SIDE.search(text)
    if not found or sides_named(text if found.start() else found[0], material):
        return text
    if found.start() and text[: found.start()].split()[-1].istitle() or not (side := _managed_by(found[1], material)):
        return text
    return text[: found.start()] + material.match.team(side) + text[found.end() :]


def is_of_an_unknown_manager(text: str, material: Material) -> bool:
    found = _A_MANAGERS_SIDE.match(text)
    return bool(found and not sides_named(found[0], material) and not _managed_by(found[1], material))


def with_its_subjects_club(text: str, material: Material) -> str:
    """News that opens on a player or a manager, and names nobody of the other club, is told as his club's."""
    mentions = material.linker.mentions(text)
    if not mentions or mentions[0].start or sides_named(text, material):
        return text
    managed = set() if mentions[0].players else _known_to_manage(mentions[0].name.split()[-1], material)
    sides = {player.side for one in mentions for player in one.players} | managed
    known = len(sides) == 1 and (managed or mentions[0].players)
    return f"for {material.match.team(sides.pop())}, {text}" if known else text


def _known_to_manage(surname: str, material: Material) -> set[Side]:
    """The club that the editor keeps him for, or that the commentary does, or whose team he picks."""
    kept = {side: material.match.club(side) for side in SIDES}
    sides = {side for side, club in kept.items() if club and surname in (club.manager or "").split()}
    sides = sides or {side for name, side in material.state.managers if name == surname}
    return sides or set(_picking_for(surname, material))


def _managed_by(surname: str, material: Material) -> Side | None:
    """Of one who is said to have a side: failing those, the club that all the commentary says of him is about."""
    background = [one for one in material.state.context if one.topic != "run_of_play" and surname in one.sentence]
    votes = [one.side for one in background if one.side]
    sides = _known_to_manage(surname, material) or set(votes if len(votes) > 1 else ())
    return sides.pop() if len(sides) == 1 else None


def _picking_for(surname: str, material: Material) -> Iterator[Side]:
    """From team news that opens on him, and names several players."""
    for news in (one.sentence for one in material.state.context if one.topic == "team_news"):
        players = [one.players[0] for one in material.linker.mentions(news) if len(one.players) == 1]
        if len(players) > 1 and re.match(rf"(?:[\w-]+ ){{0,2}}{surname} [a-z]", news):
            yield from (player.side for player in players)
