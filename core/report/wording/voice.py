"""What an article's sentences share as it is written: the names given, the phrases used and the time last told."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from core.clock import Minute
from core.match import Score, Side, opponent
from core.report.article import ArticleSettings
from core.report.material import Material
from core.report.plan.chronology import Stretch
from core.report.plan.points import Point
from core.report.plan.rewrites import usable
from core.report.plan.story import Story
from core.report.wording.english import in_house_order, minutes, ordinal, participle, scoreline, with_parallel_verbs
from core.report.wording.marks import END, PLAYER, club, player
from core.report.wording.naming import Namer
from core.report.wording.phrases import Phrasebook, table
from core.text import ordinary_words, simplify
from core.tracking.happenings import Happening
from core.tracking.state import Event

_SOON = 9  # minutes
_MIDWAY = 0.11  # of a half, either side of its middle
_NEEDS_ITS_OWN_SENTENCE = re.compile(r"\bwhen\b|[.;:] |^(?:after|as|with|following)\b")
_ANOTHER_CLAUSE = re.compile(r"[,;]|\b(?:that|which|who|whose|as|when|but|while|after|before|then|was|had)\b")
_DENIED_AGAIN = re.compile(rf"(^{PLAYER}([^{END}]*){END}.* den(?:y|ied) ){PLAYER}\2{END}(?!')")
_INSISTS = re.compile(r"(?<!most) (?:certainly|actually|definitely)(?= )")
_A_TIME = re.compile(r"\b(?:half|break|restart|early|late|stages)\b")
_LONGEST_CLAUSE = 34  # words


class Told(NamedTuple):
    """A sentence with marks for its names, and no full stop."""

    text: str
    rewritten: bool = False
    part: str = ""  # what sets it apart from its point's main sentence


@dataclass
class Voice:
    material: Material
    settings: ArticleSettings
    story: Story
    namer: Namer
    phrases: Phrasebook
    rank: int = 0  # how many matches come before this one in a round-up
    day: str | None = None  # when it was played, if the round-up must say
    variant: int = 0  # which of a happening's wordings to use; past the last rewrite comes the plain one
    last: Point | None = None
    last_words: str = ""
    aims: frozenset[str] = frozenset()  # what a side has been said to be looking for
    shooters: frozenset[str] = frozenset()  # the reader knows whom these play for
    score: Score = (0, 0)
    minute: Minute | None = None  # the last one given, while the reader can still count from it
    stretch: Stretch | None = None
    event_stretch: Stretch | None = None  # with no clock: that of the last goal or incident

    def fork(self, variant: int) -> "Voice":
        """For trying another wording without its being remembered."""
        return replace(self, namer=self.namer.fork(), phrases=self.phrases.fork("'" * variant), variant=variant)

    def facts(self, side: Side | None, who: str | None = None, **facts: object) -> dict[str, Any]:
        """What any phrase may use, with the facts given. `who` is the player whom `his` means."""
        teams = {"team": club(side), "rival": club(opponent(side))} if side else {}
        return {"his": self.namer.pronouns(who).his, "men": self.namer.men, **teams, **facts}

    def may_keep_goal(self, name: str) -> bool:
        sheets = self.material.linker.sheets.values()
        return name in self.story.keepers or any(name in sheet.starters[:1] for sheet in sheets)

    def scoreline(self, score: Score) -> str:
        return scoreline(score, self.settings.style)

    def rewrite(self, happening: Happening | None, point: Point) -> str | None:
        """Its rewrite as a clause: marked, with no capital or full stop of its own."""
        rewrites = usable(self.material, self.settings, happening) if happening and point.detail == "full" else []
        if not happening or not rewrites or self.variant == len(rewrites) and not point.context:
            return None
        chosen = rewrites[self.variant] if self.variant < len(rewrites) else rewrites[0]
        text = self.namer.marked(chosen.text, happening.passage)
        if not point.context and self.namer.misgenders(text):
            return None
        text = _DENIED_AGAIN.sub(lambda found: found[1] + self.namer.pronouns(found[2]).him, text)
        text = with_parallel_verbs(_INSISTS.sub("", text).strip().removesuffix("."))
        state = self.story.state
        of_this_match = point.context and point.context.when == "after" and point.context.topic != "next_fixture"
        known = [score for score in (state.score, state.aggregate, state.shootout) if score and of_this_match]
        text = in_house_order(text, self.settings.style, known)
        opener, _, rest = text.partition(" ")
        named = any(mention.start == 0 and mention.kind != "side" for mention in self.material.linker.mentions(text))
        a_title = rest.startswith(PLAYER) and opener.lower() in table("words.people")
        a_word = simplify(opener) in ordinary_words() and not named and rest[:1].islower()
        ordinary = opener in ("A", "An", "The") or a_title or a_word
        return text[0].lower() + text[1:] if ordinary else text

    def when(self, thing: Event | Happening, about: str) -> str:
        """The minute if there is one, or else the stretch of the match. Empty if neither is known, or is news."""
        since, stretch = self.minute, self.story.chronology.stretch(thing)
        if not thing.minute:
            placed = self.event_stretch and stretch and (stretch == self.event_stretch or stretch[1] == "middle")
            placed = placed or stretch == self.stretch == ("second_half", "middle")
            self.event_stretch = stretch
            rough = self.roughly(thing, about)
            if rough or placed or not stretch or _A_TIME.search(self.last_words):
                return rough
            return self.phrases.must_say("time.{}.{}".format(*stretch), about=about)
        self.minute, self.stretch = thing.minute, stretch
        base, added = max(1, thing.minute.base), thing.minute.added
        extra_time = self.story.state.extra_time
        if since and (since.added or added) and since.base == base and 0 <= added - since.added <= _SOON:
            key = "time.soon" if added > since.added else "time.at_once"
            return self.phrases.must_say(key, gap=minutes(added - since.added))
        if added or base > 90 and not extra_time:
            period = "first_half" if base <= 45 else "extra_time" if base > 90 and extra_time else "second_half"
            added = added or base - 90
            facts = {"nth": ordinal(added, self.settings.style), "span": minutes(added), "extra_time": extra_time}
            facts["first_period"] = base <= 105
            return self.phrases.must_say(f"time.stoppage.{period}", about=about, **facts)
        gap = base - since.base if since and not since.added and (since.base - 1) // 45 == (base - 1) // 45 else 99
        ran_its_course = not self.story.chronology.cut_short(self.story.chronology.period(thing))
        if base == 45 and self.phrases.must_say("time.minute_45") in self.last_words.lower():
            return self.phrases.must_say("time.next", about=about)
        keys = [f"time.minute_{base}"]
        keys += ["time.at_once"] * (gap == 0 and base % 45 != 0)  # some clocks stop at 45 and 90
        keys += ["time.soon"] * (0 < gap <= _SOON and " later" not in self.last_words)
        return self.phrases.must_say(
            *reversed(keys), "time.minute", about=about, minute=base, nth=ordinal(base, self.settings.style),
            gap=minutes(abs(gap)), to_break=minutes(45 - base) if 37 <= base < 45 and ran_its_course else None,
            from_break=minutes(base - 45) if 46 < base <= 57 and "restart" not in self.last_words else None,
            half_named="second half" in self.last_words, in_tie=bool(self.story.state.aggregate),
            to_end=minutes(90 - base) if 75 <= base < 90 and ran_its_course and not extra_time else None,
            into_extra_time=minutes(base - 90) if 91 < base <= 105 else None,
        )  # fmt: skip

    def in_passing(self, thing: Event | Happening, about: str) -> str:
        """The minute, if there is one. No goal is timed from it."""
        when = self.when(thing, about) if thing.minute else ""
        self.minute = None
        return when

    def roughly(self, thing: Event | Happening, about: str) -> str:
        """The stretch of the match, if the report has not been in it so far."""
        before, stretch = self.stretch, self.story.chronology.stretch(thing)
        self.minute, self.stretch = None, stretch or before
        if not stretch or stretch == before:
            return ""
        period, part = stretch[0], str(stretch[1])
        named = period == "second_half" and bool(re.search("second[ -]half", self.last_words))
        if part == "middle" and period != "extra_time":
            if thing.minute and abs((self.story.chronology.played(thing) or 0) - 0.5) < _MIDWAY:
                part = "midway"
            elif named or period == (before[0] if before else "first_half"):
                return ""
        return self.phrases.must_say(*[f"time.half_named.{part}"] * named, f"time.{period}.{part}", about=about)

    def by_pronoun(self, clause: str, name: str | None) -> str | None:
        """The clause as it goes on after words that have just named its subject."""
        mark, pronouns = player(name), self.namer.pronouns(name)
        if not mark or not clause.startswith(mark) or pronouns.he == "they":  # it would be taken for the team
            return None
        rest = clause.removeprefix(mark)
        if rest.startswith("'s "):
            return pronouns.his + rest[2:]
        return pronouns.he + rest if re.match(r" (?!and\b)", rest) else None


def subject_of(clause: str) -> str | None:
    """The player who alone is its subject."""
    opening = re.match(f"{PLAYER}([^{END}]*){END} (?!and\\b)", clause)
    return opening[1] if opening else None


def as_participle(continued: str | None) -> str | None:
    """`he met a cross and headed in` becomes `meeting a cross and heading in`, if it is as simple as that."""
    pronoun, _, rest = (continued or "").partition(" ")
    if pronoun not in ("he", "she") or _ANOTHER_CLAUSE.search(rest):
        return None
    parts = [(participle(verb), tail) for verb, _, tail in (part.partition(" ") for part in rest.split(" and "))]
    return " and ".join(f"{verb} {tail}".strip() for verb, tail in parts) if all(verb for verb, _ in parts) else None


def can_follow(clause: str | None) -> bool:
    """Whether it can come after "when"."""
    return bool(clause and len(clause.split()) <= _LONGEST_CLAUSE and not _NEEDS_ITS_OWN_SENTENCE.search(clause))
