"""Marks the scorers, scores and events in the copy that the state does not bear out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.copy.claims import RESULT, Claim, ToldMatch, claimed_events, gives_the_result, is_cited, match_told_in, names
from core.copy.document import Copy, Passage, sentences_of
from core.copy.feats import dismissal_doubts, feat_doubts
from core.copy.suggestions import counterparts
from core.copy.times import gap_doubts, minute_doubts
from core.match import Score
from core.names.mentions import Mention
from core.names.scorelines import find_scorelines
from core.report.article import Article
from core.text import words

_EVENT_WORDS = {"disallowed_goal": "disallowed goal", "missed_penalty": "missed penalty"}
_SCORED = re.compile(
    r"(?:['’]s?)? (?:(?:then|also|late|early) )?(?:scored|scores|equali[sz]e[drs]|netted|opened the scoring|"
    r"(?:headed|fired|slotted|tapped|swept|drove|poked|struck) (?:home|the winner)|winner|opener|brace|hat-trick)\b",
    re.I,
)
_WON_OR_DREW = re.compile(r" (?:(?:won|wins?) \d+[-–]\d|(?P<drew>drew|draws?) (?:\d|with\b))")
_BEAT = re.compile(
    r" (?:(?:(?:came from behind|fought back) to )?(?:beats?|defeat(?:s|ed)?|edge[ds]?(?: out| past)?|s(?:ee|aw) off"
    r"|thrash(?:e[ds])?|sinks?|sank)"
    r"|(?P<lost>(?:(?:were|was|are) )?(?:lo(?:st|ses?)|beaten) (?:\d+[-–]\d+ )?(?:to|by)))"
    r" (?:\w+-(?:man|player) )?",
    re.I,
)


def doubts_about(copy: Copy, draft: Article, told_matches: Sequence[ToldMatch]) -> dict[str, tuple[str, ...]]:
    """By passage id. Words that the writer would still write need no second look, unless their neighbour changed."""
    sentences = sentences_of(draft)
    held = counterparts(sentences, copy.passages)
    current = {held[s.id].id for s in sentences if s.id in held and held[s.id].text in (s.text, *s.alternatives)}
    drafted_pairs = {(a.id, b.id) for a, b in zip(sentences, sentences[1:], strict=False)}
    found: dict[str, tuple[str, ...]] = {}
    for number, passage in enumerate(copy.passages):
        told_match = match_told_in(passage.text, passage.match_id, told_matches)
        doubts: list[str] = []
        if passage.match_id not in (None, told_match.match.id):
            found[passage.id] = ("The match that this tells is no longer in the round-up.",)
            continue
        if passage.text and passage.id not in current:
            doubts += _changed_claims(passage, told_matches)
            if passage.kind != "quote":
                checks = (_scorer_doubts, _score_doubts, _winner_doubts, feat_doubts, dismissal_doubts)
                doubts = doubts or [doubt for check in checks for doubt in check(passage, told_match)]
                doubts += minute_doubts(passage, told_match)
        if passage.id not in current or (copy.passages[number - 1].id, passage.id) not in drafted_pairs:
            doubts += gap_doubts(passage, copy.passages[:number], told_match)
        if doubts:
            found[passage.id] = tuple(dict.fromkeys(doubts))
    return found


def open_event_doubts(passage: Passage, told_matches: Sequence[ToldMatch]) -> list[str]:
    """The state's own doubts about the events that a passage rests on."""
    events = (
        event for told_match in told_matches for event, claim in claimed_events(told_match) if claim in passage.claims
    )
    return [doubt for event in events for doubt in event.doubts]


def _changed_claims(passage: Passage, told_matches: Sequence[ToldMatch]) -> Iterator[str]:
    for told_match in told_matches:
        now = [claim for _, claim in claimed_events(told_match)]
        stated = {score for line in _scorelines(passage.text, told_match) for score in line}
        for claim in (claim for claim in passage.claims if claim.match_id == told_match.match.id and claim not in now):
            if claim.what == RESULT:
                score, then = told_match.state.score, claim.score or (0, 0)
                if passage.kind != "lead" and not gives_the_result(passage.text):
                    continue
                if score not in stated and (then in stated or _leader(score) != _leader(then)):
                    yield f"The score is now {_digits(score)}. This was written at {_digits(then)}."
                elif told_match.state.finished and not claim.finished and passage.kind == "lead":
                    yield "This was written before the match ended."
            elif doubt := _changed_event(passage, claim, now, stated):
                yield doubt


def _changed_event(passage: Passage, claim: Claim, now: Sequence[Claim], stated: set[Score]) -> str | None:
    what = _EVENT_WORDS.get(claim.what, claim.what.replace("_", " "))
    of_its_kind = [other for other in now if other.what == claim.what]
    at_its_comment = [other for other in of_its_kind if claim.comment_id and other.comment_id == claim.comment_id]
    elsewhere = [
        o for o in of_its_kind if o.player == claim.player and (o.score == claim.score or not claim.comment_id)
    ]
    successor = next(iter(sorted(at_its_comment, key=lambda other: other.player != claim.player) or elsewhere), None)
    named, tells_it = names(passage.text, claim.player), passage.kind in ("goal", "incident")
    if not successor:
        whose = f" for {claim.player}" if claim.player else ""
        return f"The match no longer has this {what}{whose}." if named or tells_it else None
    if named and _tells_of_another(passage.text, claim.player or "", successor.player or ""):
        return f"This {what} now belongs to {successor.player or 'an unknown player'}, not {claim.player}."
    if tells_it and claim.score and successor.score and successor.score not in (claim.score, *stated):
        return f"This goal now makes it {_digits(successor.score)}, not {_digits(claim.score)}."
    return None


def _tells_of_another(text: str, was: str, now: str) -> bool:
    """Two players with one surname are told apart by their first names."""
    old, new = set(words(was)), set(words(now))
    return not names(now, was) or bool(new - old and (old - new) & set(words(text)))


def _winner_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    state, text = told_match.state, passage.text
    teams = [mention for mention in told_match.linker.mentions(text) if mention.kind == "team"]
    leader = {1: "home", -1: "away"}.get(_leader(state.score))
    teams *= passage.kind == "lead" and state.finished
    for team in teams:
        said = _WON_OR_DREW.match(text, team.end)
        if said and (leader if said["drew"] else team.side not in (leader, state.through)):
            yield f"The score is {state.home} {_digits(state.score)} {state.away}."
    for first, second in pairwise(teams):
        verb = _BEAT.fullmatch(text, first.end, second.start)
        winner = (second if verb["lost"] else first).side if verb and first.side != second.side else None
        if winner and winner not in (leader, state.through):
            yield f"The score is {state.home} {_digits(state.score)} {state.away}."


def _scorer_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    goals, text = told_match.state.goals, passage.text

    def is_scorer(mention: Mention, scorers: Sequence[str | None]) -> bool:
        known = {player.name for player in mention.players}
        return any(scorer in known if known else names(mention.name, scorer) for scorer in scorers)

    told = [goal.player for goal in goals if passage.kind == "goal" and is_cited(goal, passage.sources)]
    scorers = told or [goal.player for goal in goals]
    struck_out = [scorer for scorer in scorers if names(passage.drafted, scorer) and not names(text, scorer)]
    for mention in told_match.linker.mentions(text):
        if not mention.is_person or mention.maybe_word or is_scorer(mention, scorers):
            continue
        newly_named = not names(passage.drafted, mention.name)
        said_to_score = _SCORED.match(text, mention.end) and (newly_named or passage.kind != "context")
        if said_to_score or struck_out and newly_named and passage.kind in ("goal", "lead"):
            right = " and ".join(dict.fromkeys(filter(None, told)))
            yield f"This goal is {right}’s, not {mention.name}’s." if right else f"{mention.name} has not scored."


def _score_doubts(passage: Passage, told_match: ToldMatch) -> Iterator[str]:
    state, lines = told_match.state, _scorelines(passage.text, told_match)
    overall = {state.score, state.aggregate, state.shootout}
    goals = [(event, claim.score) for event, claim in claimed_events(told_match) if claim.score]
    told = [score for event, score in goals if passage.kind == "goal" and is_cited(event, passage.sources)]
    running = told or [(0, 0), *(score for _, score in goals)]
    leg = told_match.match.first_leg
    if state.aggregate:
        leg = (state.aggregate[0] - state.score[0], state.aggregate[1] - state.score[1])
    possible = {*overall, *running, leg, *((leg[0] + a, leg[1] + b) for a, b in running if leg)}
    if passage.kind == "context":  # it may tell of another match, as its comment did
        cited = [comment.text for comment in told_match.match.comments if comment.id in passage.sources]
        possible |= {s for text in (*cited, passage.drafted) for line in _scorelines(text, told_match) for s in line}
    wrong = [line for line in lines if possible.isdisjoint(line)]
    if told and wrong:
        yield f"This goal made it {_digits(told[-1])}."
    elif passage.kind == "lead" and lines and all(map(overall.isdisjoint, lines)):
        yield f"The score is {state.home} {_digits(state.score)} {state.away}."
    else:
        yield from (f"The score in this match was never {_digits(line[0])}." for line in wrong)


def _scorelines(text: str, told_match: ToldMatch) -> list[tuple[Score, ...]]:
    """The ways that each can be read."""
    found = find_scorelines(text, told_match.linker.mentions(text))
    return [line.readings() if line.framed else (line.goals, line.goals[::-1]) for line in found]


def _leader(score: Score) -> int:
    return (score[0] > score[1]) - (score[0] < score[1])


def _digits(score: Score) -> str:
    return f"{score[0]}-{score[1]}"
