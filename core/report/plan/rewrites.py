"""Which of a happening's checked rewrites this piece can use."""

from dataclasses import replace

from core.report.article import ArticleSettings
from core.report.material import Material, Rewrite
from core.report.mmr import fluency
from core.report.plan.clubs import is_of_an_unknown_manager, with_clubs_for_managers, with_its_subjects_club
from core.report.plan.context import is_of_a_spell, says_who_was_on_top
from core.text import words
from core.tracking.happenings import Context, Happening, Play

_FEATS = ("record", "form")
_A_VERDICT = 1.7  # worth
_OF_ANY_GOAL = frozenset(
    "put the ball in into back of net found scored a goal for through pulled one equalised levelled took gave lead "
    "ahead front to and with penalty spot kick from".split()
)


def usable(material: Material, settings: ArticleSettings, happening: Happening) -> list[Rewrite]:
    """The checked rewrites that are fluent enough, and have none of the house's banned words."""
    floor = settings.fluency_floor
    return [
        replace(rewrite, text=_with_its_club(rewrite.text, happening, material))
        for rewrite in material.usable(happening.id)
        if floor <= 0 or rewrite.perplexity is None or fluency(rewrite.perplexity, settings) >= floor
        if not settings.style.bans(rewrite.text) and _suits(rewrite, happening, material)
    ]


def _with_its_club(text: str, happening: Happening, material: Material) -> str:
    text = with_clubs_for_managers(text, material)
    if not isinstance(happening, Context):
        return text
    of_a_person = happening.topic == "team_news" or happening.topic in _FEATS and happening.phase == "pre_match"
    return with_its_subjects_club(text, material) if of_a_person else text


def _is_bare(text: str, play: Play, material: Material) -> bool:
    """A rewriter that is given only a title still writes a sentence."""
    if play.outcome != "goal":
        return False
    names = words(f"{play.shooter} {material.match.home} {material.match.away}")
    return _OF_ANY_GOAL.issuperset(set(words(text)) - set(names))


def _suits(rewrite: Rewrite, happening: Happening, material: Material) -> bool:
    """The run of play says who was on top. In play, a sentence that names a player is of one move."""
    if isinstance(happening, Play):
        worth_having = rewrite.rewriter == "large" or not happening.manner.formula
        return worth_having and not _is_bare(rewrite.text, happening, material)
    if isinstance(happening, Context) and is_of_an_unknown_manager(rewrite.text, material):
        return False
    if not (isinstance(happening, Context) and happening.topic == "run_of_play"):
        return True
    if happening.phase == "full_time" and happening.worth >= _A_VERDICT and not is_of_a_spell(rewrite.text):
        return True
    text, in_play = rewrite.text, happening.phase not in ("half_time", "full_time")
    return says_who_was_on_top(text) and not (in_play and any(one.players for one in material.linker.mentions(text)))
