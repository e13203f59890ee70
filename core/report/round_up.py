"""One article for several matches, led by the best story."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.errors import MatchdeskError
from core.match import Match
from core.names.linking import Linker
from core.report.article import THE_EDITORS, Angle, Article, ArticleSettings, Quote, Sentence, id_of
from core.report.material import Material
from core.report.plan.chronology import Chronology
from core.report.plan.story import Story
from core.report.plan.storylines import storylines
from core.report.wording.phrases import table
from core.report.wording.quotes import titled_managers
from core.report.writer import write_with_plan
from core.tracking.state import State

_LEADING_SHARE = 2  # the best story has twice the room of each other
_STRANDED = "A note or a quote is left out, since its match is no longer in the round-up."


def leading_match(materials: Sequence[Material], settings: ArticleSettings) -> int:
    return _running_order(materials, settings)[0]


def _running_order(materials: Sequence[Material], settings: ArticleSettings) -> list[int]:
    def interest(number: int) -> tuple[bool, float]:
        material = materials[number]
        story = Story(material.state, Chronology(material.match, material.state))
        return settings.angle == _angle_id(material), storylines(story)[0].strength + 0.02 * len(story.goals)

    return sorted(range(len(materials)), key=interest, reverse=True)


def _angle_id(material: Material) -> str:
    return f"match:{material.match.id}"


def write_round_up(materials: Sequence[Material], settings: ArticleSettings) -> Article:
    """The angles on offer are the matches."""
    if not materials:
        raise MatchdeskError("A round-up needs at least one match.")
    order = _running_order(materials, settings)
    share = max(1, settings.words // (len(materials) - 1 + _LEADING_SHARE))
    articles: dict[int, Article] = {}
    days = _days([materials[number] for number in order])
    added: tuple[str | Quote, ...] = (*settings.notes, *settings.quotes)
    homes = {words: _home_of(words, materials, settings, order[0]) for words in added}

    def settings_for(number: int, words: int) -> ArticleSettings:
        notes = tuple(note for note in settings.notes if homes[note] == number)
        quotes = tuple(quote for quote in settings.quotes if homes[quote] == number)
        return replace(settings, words=words, side=None, angle=None, notes=notes, quotes=quotes)

    for rank, (before, number) in enumerate(zip(order, order[1:], strict=False), 1):
        material = _after(materials[before], materials[number])
        articles[number] = write_with_plan(material, settings_for(number, share), rank, days[rank]).article
    room = max(share, settings.words - sum(article.words for article in articles.values()))
    first = write_with_plan(materials[order[0]], settings_for(order[0], room), day=days[0]).article
    articles[order[0]] = first
    sentences: list[Sentence] = []
    for number in order:
        start = sentences[-1].paragraph + 1 if sentences else 0
        state = materials[number].state
        runs_on = number != order[0] and articles[number].words < 80
        for one in articles[number].sentences:
            name = one.id if one.id.startswith(THE_EDITORS) else f"{materials[number].match.id}/{one.id}"
            paragraph = start + one.paragraph * (not runs_on)
            doubts = tuple(with_its_match(d, state) if d in state.doubts else d for d in one.doubts)
            sentences.append(replace(one, id=name, match=number, paragraph=paragraph, doubts=doubts))
    label = table("headlines.round_up")
    whole = replace(
        first,
        headline=f"{label}: {first.headlines[1 % len(first.headlines)]}",
        headlines=tuple(f"{label}: {text}" for text in (*first.headlines[1:], first.headlines[0])),
        sentences=tuple(sentences),
        doubts=(
            *(doubt for doubt in first.doubts if doubt not in materials[order[0]].state.doubts),
            *(with_its_match(doubt, materials[n].state) for n in order for doubt in materials[n].state.doubts),
            *[_STRANDED] * (None in homes.values()),
        ),
        quotes=tuple(quote for number in order for quote in articles[number].quotes),
        angles=tuple(Angle(_angle_id(materials[number]), articles[number].headline) for number in order),
    )
    return replace(whole, shortfall=_shortfall(whole.words, settings.words))


def _home_of(words: str | Quote, materials: Sequence[Material], settings: ArticleSettings, leading: int) -> int | None:
    """None if the note's or the quote's match has left the round-up."""
    ids = [material.match.id for material in materials]
    home = dict(settings.homes).get(id_of(words)) or match_of(words, [(m.match, m.linker) for m in materials])
    return leading if not home else ids.index(home) if home in ids else None


def match_of(words: str | Quote, matches: Sequence[tuple[Match, Linker]]) -> str | None:
    """The id of the one match that a note or a quote is plainly of."""
    found = [match.id for match, linker in matches if _is_of(words, match, linker)]
    return found[0] if len(found) == 1 else None


def _is_of(words: str | Quote, match: Match, linker: Linker) -> bool:
    if isinstance(words, Quote) and words.comment_id:  # two files may number their comments alike
        return any(one.id == words.comment_id and words.words in one.text for one in match.comments)
    text = words if isinstance(words, str) else words.speaker
    opening = (one for one in linker.mentions(text) if one.start <= len("The "))
    return text.startswith(tuple(titled_managers(match))) or any(one.players or one.kind == "team" for one in opening)


def with_its_match(doubt: str, state: State) -> str:
    """Among several matches, a doubt about a score must say whose."""
    return f"{state.home} v {state.away}: {doubt}"


def _date(written: str | None) -> date | None:
    try:
        return date.fromisoformat(written or "")
    except ValueError:
        return None


def _days(materials: Sequence[Material]) -> list[str | None]:
    """If the matches were on several days, each one's day, unless the match before it has given the same."""
    dates = [_date(one.match.date) for one in materials]
    known = sorted(set(filter(None, dates)))
    if len(known) < 2:
        return [None] * len(dates)
    in_one_week = (known[-1] - known[0]).days < 7
    names = {
        day: table("words.weekdays")[day.weekday()]
        if in_one_week
        else f"{day.day} {table('words.months')[day.month - 1]}"
        for day in known
    }
    return [names[day] if day and day != before else None for day, before in zip(dates, (None, *dates), strict=False)]


def _after(before: Material, material: Material) -> Material:
    """A competition that the match before has named is not named again."""
    competitions = {one.state.competition or one.match.competition for one in (before, material)}
    if len(competitions) > 1:
        return material
    match, state = replace(material.match, competition=None), replace(material.state, competition=None)
    return replace(material, match=match, state=state)


def _shortfall(written: int, target: int) -> str:
    if written > 1.1 * target:
        return f"The results, the goals and all else that must be told take {written} words, not {target}."
    if written < 0.9 * target:
        return f"This is {written} words of {target}: the commentaries have nothing more worth telling."
    return ""
