"""The last step of writing: the house's spelling, and a mark on each word that it bans."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.match import SIDES, Match
from core.names.sheets import team_sheets
from core.report.article import Article, ArticleSettings, Sentence
from core.report.spelling import respelt
from core.report.style import HouseStyle

_CAPITAL_IN_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


def banned_doubts(text: str, style: HouseStyle) -> list[str]:
    plain = text.replace("’", "'")
    patterns = {word: re.escape(word.replace("’", "'")) for word in style.banned_words}
    used = (word for word, pattern in patterns.items() if re.search(rf"(?<!\w){pattern}(?!\w)", plain, re.I))
    return [f"The house style bans “{word}”." for word in used]


def _names(match: Match) -> set[str]:
    players = (name for sheet in team_sheets(match).values() for name in (*sheet.starters, *sheet.bench))
    given = " ".join((*map(match.team, SIDES), match.venue or "", match.competition or "", *players))
    met = (word for comment in match.comments for word in _CAPITAL_IN_A_SENTENCE.findall(comment.text))
    return {*re.findall(r"\w+", given), *met}


def in_house_style(article: Article, settings: ArticleSettings, matches: Sequence[Match]) -> Article:
    """Quotes and the editor's notes keep their spelling."""
    style = settings.style
    names = set(" ".join(style.club_names.values()).split()).union(*map(_names, matches))
    notes = [" ".join(note.split()) for note in settings.notes if note.strip()]

    def spelt(text: str) -> str:
        return text if any(text in note or note in text for note in notes) else respelt(text, style.spelling, names)

    def styled(sentence: Sentence) -> Sentence:
        if sentence.kind == "quote":
            return sentence
        text, alternatives = spelt(sentence.text), tuple(map(spelt, sentence.alternatives))
        doubts = tuple(dict.fromkeys((*sentence.doubts, *banned_doubts(text, style))))
        return replace(sentence, text=text, alternatives=alternatives, doubts=doubts)

    headline, standfirst = spelt(article.headline), spelt(article.standfirst)
    return replace(
        article,
        style=style,
        headline=headline,
        headlines=tuple(map(spelt, article.headlines)),
        standfirst=standfirst,
        sentences=tuple(map(styled, article.sentences)),
        doubts=tuple(dict.fromkeys((*article.doubts, *banned_doubts(f"{headline}\n{standfirst}", style)))),
    )
