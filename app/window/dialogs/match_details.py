"""Changing a match's teams, venue, competition and date."""

from dataclasses import replace
from itertools import permutations
from operator import eq
from typing import Any

from PySide6.QtWidgets import QWidget

from app.bridge.open_match import OpenMatch
from app.window.dialogs.form import Form, labelled
from app.window.dialogs.known_clubs import KnownClubs
from app.window.widgets import field, label
from core.clubs.details import Details, check_teams, typed_date
from core.clubs.using import name_key
from core.limits import MAX_NAME_CHARACTERS
from core.match import SIDES, Match

_TITLES = {
    "home": "&Home team",
    "away": "&Away team",
    "competition": "&Competition",
    "venue": "&Venue",
    "date": "&Date",
}
_OCCASION = ("competition", "venue")


class DetailsForm(Form):
    def __init__(self, parent: QWidget, match: OpenMatch) -> None:
        super().__init__(parent, "Match details", "Save")
        self._match, self._details = match, match.work.details
        self.fields = {name: field(title.replace("&", "")) for name, title in _TITLES.items()}
        for box in self.fields.values():
            box.setMaxLength(MAX_NAME_CHARACTERS)
        self.fields["date"].setPlaceholderText("2026-03-14")
        for name in _OCCASION:
            self.fields[name].setPlaceholderText("As the commentary has it")
        note = label("What you change here stands, whatever the feed or file says later.", "muted", wrap=True)
        self.known = KnownClubs(match.house.clubs, *(self.fields[name] for name in ("home", "away", "venue")))
        self.lay_out(labelled(*((_TITLES[name], box) for name, box in self.fields.items())), self.known, note)
        self.add_button("Swap home and away", self._swap)
        self.add_button("As imported", lambda: self._fill(Details()))
        self.setMinimumWidth(520)
        self._fill(self._details)

    def _fill(self, details: Details) -> None:
        self._details, self._shown = details, self._match_with(details)
        self._swapped = False
        for name, box in self.fields.items():
            box.setText(getattr(self._shown, name) or "")

    def _match_with(self, details: Details) -> Match:
        """And with what the commentary has told, where neither the source nor the editor says."""
        match = self._match.work.with_details(details).applied_to(self._match.match, self._match.house.clubs)
        if not (snapshot := self._match.snapshot):
            return match
        unsaid = (name for name in _OCCASION if not getattr(match, name) and not getattr(snapshot.match, name))
        return replace(match, **{name: getattr(snapshot.whole, name) for name in unsaid})

    def _swap(self) -> None:
        home, away = self.fields["home"].text(), self.fields["away"].text()
        self.fields["home"].setText(away)
        self.fields["away"].setText(home)
        self._swapped = not self._swapped

    async def submit(self) -> None:
        """Only what was typed is kept, so the source can still fill in or correct the rest."""
        typed = {name: " ".join(box.text().split()) for name, box in self.fields.items()}
        check_teams(typed["home"], typed["away"])
        typed["date"] = typed_date(typed["date"]) or ""
        details, shown = self._details, self._shown
        now = [name_key(typed[side]) for side in SIDES]
        kept, crossed = (sum(map(eq, now, map(name_key, was))) for was in permutations((shown.home, shown.away)))
        if crossed > kept or crossed == kept and self._swapped:  # typing the names the other way round swaps too
            details = replace(details, home=details.away, away=details.home, swapped=not details.swapped)
            shown = replace(shown, home=shown.away, away=shown.home)
        changed: dict[str, Any] = {name: text for name, text in typed.items() if text != (getattr(shown, name) or "")}
        self._match.change("changing the details", **vars(self._match.work.with_details(replace(details, **changed))))
