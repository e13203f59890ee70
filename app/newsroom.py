"""Runs desks to completion without a window, on the local models and the store's cache."""

import time
import warnings
from collections.abc import Callable, Sequence
from types import ModuleType

from core.clubs.details import Details
from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.feeds.continuity import later_copy
from core.language import check_language
from core.match import Match
from core.models import Models
from core.report.article import Article, ArticleSettings
from core.report.round_up import leading_match, write_round_up
from core.store.records import Work
from core.store.store import Store
from core.tracking.state import State
from ml.catalogue import OWN_SYSTEM
from ml.large.chat import Unavailable
from ml.large.choice import QUICK, Choice, open_chat
from ml.large.models import WithLarge
from ml.local_models import LocalModels

_RETRY_SECONDS = 600.0  # after which a large model that failed is tried again


class Newsroom:
    def __init__(
        self, store: Store, tell: Callable[[str], None] = warnings.warn, rewriter: Choice | None = None
    ) -> None:
        """`tell` is given what the user should know but which stops nothing."""
        self._tell = tell
        self._told_of = ""
        self.store = store
        self.models = LocalModels()
        self.waiting: Callable[[int], None] | None = None  # told how many requests the large model has left
        self._rewriter = rewriter or Choice(QUICK)
        self._with_large: Models | None = None
        self._retry_at = time.monotonic()

    def desk(self, match: Match, tracker_only: bool = False, corrections: bool = False) -> Desk:
        check_language(match)
        match, work = self._with_work(match) if corrections else (match, Work())
        return self.finish(Desk(work.applied_to(match, self.store.clubs()), work.corrections), tracker_only)

    def as_cited(self, match: Match, corrections: bool) -> Match:
        """With the comment ids that its state and its article cite."""
        return self._with_work(match)[0] if corrections else match

    def _with_work(self, match: Match) -> tuple[Match, Work]:
        stored = self.store.recognise(match)
        work = self.store.load(stored.id).work if stored else Work()
        if stored and (work.corrections or work.sheets or work.minutes or work.details != Details()):
            return later_copy(stored, match), work
        if self._told_of != match.id:
            self._told_of = match.id
            cause = "none were made in the window" if stored else f"the match is not in {self.store.path}"
            self._tell(f"There are no corrections for {match.home} v {match.away}: {cause}.")
        return match, work

    def finish(self, desk: Desk, tracker_only: bool = False) -> Desk:
        if not self._rewriter.is_quick and time.monotonic() >= self._retry_at:
            try:
                self._with_large = self._with_large or WithLarge(self.models, open_chat(self._rewriter))
                return complete(desk, self._with_large, self.store, tracker_only, self.waiting)
            except Unavailable as error:
                self._with_large, self._retry_at = None, time.monotonic() + _RETRY_SECONDS
                self._tell(f"{error} The quick rewriter is used instead.")
        return complete(desk, self.models, self.store, tracker_only, keeping=tracker_only)

    def state(self, match: Match, system: str = OWN_SYSTEM, corrections: bool = False) -> State:
        if system == OWN_SYSTEM:
            return self.desk(match, True, corrections).state()
        return _baselines(corrections).track_with(system, match)

    def article(
        self, match: Match, settings: ArticleSettings, system: str = OWN_SYSTEM, corrections: bool = False
    ) -> Article:
        if system == OWN_SYSTEM:
            return self.desk(match, corrections=corrections).article(settings)
        return _baselines(corrections).write_with(system, match, settings)

    def round_up(
        self, matches: Sequence[Match], settings: ArticleSettings, corrections: bool = False
    ) -> tuple[Article, Match]:
        """With the match that it leads on."""
        materials = [self.desk(match, corrections=corrections).material() for match in matches]
        return write_round_up(materials, settings), matches[leading_match(materials, settings)]


def _baselines(corrections: bool) -> ModuleType:
    if corrections:
        raise MatchdeskError(f"Corrections apply only to the system {OWN_SYSTEM}.")
    from ml.research import running  # only when a baseline is asked for by name

    return running
