"""Runs any system on a match. Imports torch only for one that learns."""

from core.desk import Desk, complete
from core.errors import MatchdeskError
from core.match import Match
from core.models import Models, OutputCache
from core.report.article import Article, ArticleSettings
from core.tracking.state import State
from ml.catalogue import adapter_folder
from ml.local_models import LocalModels
from ml.research.baselines.summarizing import baseline_article
from ml.research.baselines.tracking import baseline_state
from ml.research.length import Ending
from ml.research.systems import DEFAULT, Folders, ready_system


def write_with(
    name: str,
    match: Match,
    settings: ArticleSettings | None = None,
    models: Models | None = None,
    cache: OutputCache | None = None,
    folders: Folders = adapter_folder,
    ending: Ending = "nearest",
) -> Article:
    """A summarizer's article; its `text` is the body. `models` and `cache` serve Matchdesk's own stages."""
    system, settings = ready_system("summarizer", name, folders), settings or ArticleSettings()
    if system.evaluation_only:
        raise MatchdeskError(f"{name} needs the reports of a corpus, so it runs only in `matchdesk eval`.")
    system.check_reads(match, folders)
    if name == DEFAULT:
        return complete(Desk(match), models or LocalModels(), cache).article(settings)
    return baseline_article(system, match, settings, folders, ending)


def track_with(
    name: str,
    match: Match,
    models: Models | None = None,
    cache: OutputCache | None = None,
    folders: Folders = adapter_folder,
) -> State:
    """A tracker's state. A baseline finds events alone, and at team level no event has a player."""
    system = ready_system("tracker", name, folders)
    system.check_reads(match, folders)
    if name == DEFAULT:
        return complete(Desk(match), models or LocalModels(), cache, tracker_only=True).state()
    return baseline_state(system, match, folders)
