"""Runs desks to completion without a window, on the local models and the store's cache."""

from dataclasses import replace

from core.desk import Desk, complete
from core.match import Match
from core.store.records import Work
from core.store.store import Store
from ml.local_models import LocalModels


class Newsroom:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.models = LocalModels()

    def desk(self, match: Match, tracker_only: bool = False, corrections: bool = False) -> Desk:
        stored = self.store.find(match.id) if corrections else None
        work = stored.work if stored else Work()
        match = replace(
            match,
            home_sheet=work.sheets.get("home", match.home_sheet),
            away_sheet=work.sheets.get("away", match.away_sheet),
        )
        return self.finish(Desk(match, work.corrections), tracker_only)

    def finish(self, desk: Desk, tracker_only: bool = False) -> Desk:
        return complete(desk, self.models, self.store, tracker_only)
