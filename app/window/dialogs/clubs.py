"""The library of clubs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from app.bridge.house import House
from app.window.dialogs.form import Form, labelled
from app.window.dialogs.squad import SquadTable
from app.window.rows import Row, RowList
from app.window.widgets import STRETCH, action, choice, column, field, framed, label, row, tool
from core.clubs.keeping import check_club
from core.clubs.people import entries
from core.clubs.using import name_key
from core.errors import MatchdeskError
from core.match import Club

_FIELDS = {
    "name": ("&Full name", "Aldwick Rovers"),
    "short_name": ("S&hort name", "Aldwick"),
    "nickname": ("&Nickname", "the Millers"),
    "ground": ("&Ground", ""),
    "manager": ("&Manager", ""),
}
_PRONOUNS = {None: "As the commentary has it", "he": "He", "she": "She", "they": "They"}


class ClubsForm(Form):
    """Nothing is stored until Save. `offered` are a match's clubs: new ones, or kept ones with more players."""

    def __init__(self, parent: QWidget, house: House, offered: Sequence[Club] = ()) -> None:
        super().__init__(parent, "Clubs", "Save")
        self._house, self._kept = house, house.clubs
        names = {club.name for club in offered}
        self._clubs = [*offered, *(club for club in house.clubs if club.name not in names)]
        self._origins = [club.name for club in self._clubs]  # the name that each had when the form opened
        self._place: int | None = None
        self.list = RowList("Clubs", "No clubs yet.")
        self.list.setFixedWidth(220)
        self.fields = {name: field(title.replace("&", ""), hint=hint) for name, (title, hint) in _FIELDS.items()}
        self.other_names = field("Other names", hint="As feeds write it, with commas between")
        self.pronoun = choice("Players’ pronoun", _PRONOUNS, None)
        self.squad = SquadTable()
        boxes = [(_FIELDS[name][0], box) for name, box in self.fields.items()]
        about = row(labelled(*boxes[:3]), labelled(*boxes[3:], ("&Pronoun", self.pronoun)), spacing=20)
        about.setStretch(0, 1)
        about.setStretch(1, 1)
        paste = action(self, "Paste a list", self.squad.paste)
        drop = action(self, "Remove the player", self.squad.remove_chosen)
        self.squad.changed.connect(self._retitle)
        self.squad.pasted.connect(self.complain)
        heading = row(label("Squad", "heading"), STRETCH, tool(paste), tool(drop), spacing=0)
        self._page = framed(column(about, labelled(("&Other names", self.other_names)), heading, self.squad, spacing=8))
        self.new, self.delete = action(self, "New club", self._new), action(self, "Delete the club", self._delete)
        index = column(self.list, row(tool(self.new), STRETCH, tool(self.delete), spacing=0), spacing=4)
        body = row(index, self._page, spacing=20)
        body.setStretch(1, 1)
        self.lay_out(body)
        self.resize(900, 600)
        self.list.currentRowChanged.connect(self._turn_to)
        self.fields["name"].textEdited.connect(self._retitle)
        self._show(0)

    def _row(self, place: int) -> Row:
        club, kept = self._clubs[place], next((c for c in self._kept if c.name == self._origins[place]), None)
        players = "1 player" if len(club.squad) == 1 else f"{len(club.squad)} players"
        return Row(str(place), club.name or "New club", players + ("" if club == kept else " · not saved yet"))

    def _show(self, place: int) -> None:
        self._place = min(place, len(self._clubs) - 1) if self._clubs else None
        club = Club("") if self._place is None else self._clubs[self._place]
        for name, box in self.fields.items():
            box.setText(getattr(club, name))
        self.other_names.setText(", ".join(club.other_names))
        self.pronoun.setCurrentIndex(list(_PRONOUNS).index(club.pronoun))
        self.squad.fill(club.squad)
        self._page.setEnabled(bool(self._clubs))
        self.delete.setEnabled(bool(self._clubs))
        self._list()

    def _list(self) -> None:
        self.list.fill([self._row(place) for place in range(len(self._clubs))])
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(-1 if self._place is None else self._place)

    def _take_in(self) -> None:
        if self._place is not None:
            texts: dict[str, Any] = {name: " ".join(box.text().split()) for name, box in self.fields.items()}
            self._clubs[self._place] = Club(
                **texts, other_names=entries(self.other_names.text()), pronoun=self.pronoun.currentData(),
                squad=self.squad.squad,
            )  # fmt: skip

    def _retitle(self) -> None:
        self._take_in()
        self._list()

    def _turn_to(self, place: int) -> None:
        if place >= 0:
            self._take_in()
            self._show(place)

    def _new(self) -> None:
        self._take_in()
        self._clubs.append(Club(""))
        self._origins.append("")
        self._show(len(self._clubs) - 1)
        self.fields["name"].setFocus()

    def _delete(self) -> None:
        if (place := self._place) is not None:
            del self._clubs[place], self._origins[place]
            self._show(place)

    async def submit(self) -> None:
        self._take_in()
        saved = []
        for place, (club, origin) in enumerate(zip(self._clubs, self._origins, strict=True)):
            if club in self._kept and origin == club.name or club == Club("") and not origin:
                continue
            try:
                check_club(club, [*self._clubs[:place], *self._clubs[place + 1 :]])
            except MatchdeskError:
                self._show(place)
                raise
            if origin and name_key(origin) not in map(name_key, (club.name, club.short_name, *club.other_names)):
                club = replace(club, other_names=(*club.other_names, origin))  # so that its matches still find it
            saved.append(club)
        await self._house.change_clubs([club for club in self._kept if club not in self._clubs], saved)
