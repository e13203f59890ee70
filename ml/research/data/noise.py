"""Finds SportsSum2.0's three kinds of noise in a report. A sentence that also tells of this match is left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.match import text_key
from core.names.linking import Linker, linker_for
from core.reference import Record
from core.text import is_chinese, sentence_spans, word_count

NoiseKind = Literal["other_game", "history", "advert"]
KINDS: dict[NoiseKind, str] = {"other_game": "Another game", "history": "History", "advert": "Advert or link text"}

_LONGEST_HEADLINE = 16  # words
_STATISTIC_POST = re.compile(r"\d[\d.,/&%+ ]{0,12} ?[-–—] [A-Z@#]")
_PROMOTION = re.compile(
    r"https?://|www\.|pic\.twitter|(?<!\w)[@#][A-Za-z]\w+|\b(?:click|tap) here\b|\bsign up (?:for|to|now)\b"
    r"|\bsubscribe\b|\bdownload (?:the|our)\b|\bstream (?:on|live)\b|\bfollow us\b"
    r"|^\W*(?:read(?: more| next)?|also read|watch|related|more|video|listen|advertisement)\s*(?:[:|]|$)"
    r"|点击|下载|扫描?二维码|扫码|客户端|更多精彩|相关(?:新闻|阅读|报道)|[\[【(（](?:视频|图集|组图|微博)|>>",
    re.I,
)
_TONIGHT = re.compile(
    r"\b(?:minutes?|half-?time|(?:first|second)[- ](?:half|period)|the (?:break|interval|restart|hour)|kick-off"
    r"|(?:stoppage|injury|added)[- ]time|this (?:time|clash|match|game|encounter|win|victory|defeat)|tonight|here"
    r"|(?:the|a) (?:result|defeat|victory|win|draw|point|loss) (?:\w+s|\w+ed|left|saw|meant|kept|put)"
    r"|opener|opened|equalis\w+|equaliz\w+|deadlock|shots?|head(?:er|ed)|cross(?:bar)?|post|corner|box|net|effort"
    r"|goals?|goalkeeper|keeper|scored?|scoring|strike|struck|ball|penalty|debut|period|performance|started"
    r"|chances?|saved?|free-kick|spot-kick|booked|substitute|replaced|line-?up|changes|absentees|said|told)\b"
    r"|分钟|半场|本场|此役|本役|北京时间|射门|破门|传中|禁区",
    re.I,
)
_HISTORY = re.compile(
    r"\b(?:last (?:season|term|year|month|week(?:end)?|time out|\w+day)|earlier (?:in the|this) (?:season|month|week)"
    r"|(?:their|his|her|its) (?:last|previous|past) \w+|previous (?:\w+ )?(?:meeting|game|match|outing)s?"
    r"|since (?:\w+ ){0,8}(?:19|20)\d\d|in (?:19|20)\d\d|recent (?:run|form|weeks)|came into|reverse fixture"
    r"|(?:in|since) (?:January|February|March|April|May|June|July|August|September|October|November|December)"
    r"|group games|in midweek|had (?:won|lost|not|never|gone|beaten|failed)|(?:has|have) (?:never|not won|not lost))\b"
    r"|历史上|历史交锋|交锋|上赛季|上轮|上一轮|此前\d+|近\d+[场轮次]|首回合",
    re.I,
)
# A sentence that turns, or leans on the past in a side clause, has tonight in its other half.
_THEN_AND_NOW = re.compile(
    r"\b(?:but|having|following|after last|again|now (?!face|play|focus|travel|host)\w+)\b"
    r"|\band(?:, after| are| \w+ed)\b"
    r"|, (?:who|with) |\s-+\s(?:who|which)\b|^(?:having|playing)\b",
    re.I,
)
_FIXTURE = re.compile(
    r"\b(?:next (?:up|week(?:end)?|month|match|game|fixture|\w+day|on the agenda|in action|face|play)|up next"
    r"|(?:will|to) (?:now |next )?(?:face|play|host|meet|travel|visit|take on|focus on)|return (?:leg|to action)"
    r"|(?:travels?|heads?) to (?-i:[A-Z])|(?:they|who) (?:meet|face|play|host|visit)|back in action|elsewhere"
    r"|(?:the|day's) other (?:\w+ )?(?:game|match|semi-?final|tie|fixture))\b"
    r"|另一场|其他比赛|其余比赛|同组另|下轮|下一轮|将[在于].{0,12}(?:迎战|对阵|挑战)",
    re.I,
)
_RESULT = re.compile(r"\b\d-\d\b|\b(?:beat|beats|drew|plays|faces|hosts)\b")


@dataclass(frozen=True)
class ReportSentence:
    """A sentence of a report, by its place in it."""

    start: int
    end: int
    text: str
    kind: NoiseKind | None  # None: not noise

    @property
    def key(self) -> str:
        return text_key(self.text)


def marked_sentences(record: Record) -> Iterator[ReportSentence]:
    linker = linker_for(record.match)
    for number, paragraph in enumerate(re.finditer(r"\S[^\n]*", record.reference.report or "")):
        line, offset = paragraph[0].rstrip(), paragraph.start()
        inserted = number > 0 and _is_inserted(line)
        for place, (start, end) in enumerate(sentence_spans(line)):
            text, opens = line[start:end], number == place == 0
            kind = "advert" if inserted or _PROMOTION.search(text) else None if opens else _kind(text, linker)
            yield ReportSentence(offset + start, offset + end, text, kind)


def _is_inserted(line: str) -> bool:
    """A link's headline or an embedded post, standing between the paragraphs."""
    if _STATISTIC_POST.match(line):
        return True
    unfinished = not re.search(r"[.!:…。！：][\"'”’)）]*$", line)
    return unfinished and word_count(line) <= _LONGEST_HEADLINE and not is_chinese(line)


def _kind(sentence: str, linker: Linker) -> NoiseKind | None:
    if _TONIGHT.search(sentence) or _THEN_AND_NOW.search(sentence) or sentence[0] in '"“':
        return None
    names = [mention for mention in linker.mentions(sentence) if not mention.maybe_word]
    if any(mention.players for mention in names):  # whatever else it says, it may tell what he did tonight
        return None
    if _FIXTURE.search(sentence):
        return "other_game"
    if _HISTORY.search(sentence):
        return "history"
    only_strangers = len(names) > 1 and all(mention.kind == "stranger" for mention in names)
    return "other_game" if only_strangers and _RESULT.search(sentence) else None
