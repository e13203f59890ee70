"""The house style."""

import asyncio

from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QSpinBox, QWidget

from app.bridge.house import House
from app.window.dialogs.form import Form, labelled
from app.window.dialogs.questions import choose_destination, choose_files
from app.window.widgets import abridged, choice, column, label, named, row
from core.clubs.people import entries
from core.errors import MatchdeskError
from core.files import write_file
from core.report.style import HouseStyle
from core.report.style_file import MOST_IN_WORDS, make_style, read_style, style_toml

_CHOICES = {
    "score_dash": ("Score &dash", {"-": "Hyphen: 2-1", "–": "En dash: 2–1", ":": "Colon: 2:1"}),
    "score_order": (
        "Score &order",
        {"winner_first": "Winners first: won 2-1 away", "home_first": "Home side first: won 1-2 away"},
    ),
    "spelling": ("&Spelling", {"british": "British: equaliser, centre", "american": "American: equalizer, center"}),
    "club_verbs": ("&Clubs are", {"plural": "Plural: Rovers were ahead", "singular": "Singular: Rovers was ahead"}),
}


class StyleForm(Form):
    def __init__(self, parent: QWidget, house: House) -> None:
        super().__init__(parent, "House style", "Save")
        self._house = house
        self.choices: dict[str, QComboBox] = {
            key: choice(title.replace("&", ""), titles, None) for key, (title, titles) in _CHOICES.items()
        }
        self.words_up_to = named(QSpinBox(maximum=MOST_IN_WORDS, prefix="In words up to "), "Numbers in words up to")
        self.club_names = named(QPlainTextEdit(tabChangesFocus=True), "Club names")
        self.club_names.setPlaceholderText("Aldwick Rovers = Rovers")
        self.banned = named(QPlainTextEdit(tabChangesFocus=True, placeholderText="One a line"), "Banned words")
        rules = [(_CHOICES[key][0], box) for key, box in self.choices.items()]
        lists = row(
            column(label("Club names to print", "muted"), self.club_names, spacing=4),
            column(label("Banned words", "muted"), self.banned, spacing=4),
            spacing=12,
        )
        lists.setStretch(0, 3)
        lists.setStretch(1, 2)
        note = label("For every match. Edited copy is not reworded, but banned words are marked.", "muted", True)
        self.lay_out(labelled(*rules, ("&Numbers", self.words_up_to)), lists, note)
        self.add_button("Import…", lambda: self.attempt(self._import()))
        self.add_button("Export…", lambda: self.attempt(self._export()))
        self.resize(560, 500)
        self._fill(house.style)

    def _fill(self, style: HouseStyle) -> None:
        if self.choices["score_dash"].findData(style.score_dash) < 0:
            self.choices["score_dash"].addItem(f"2{style.score_dash}1", style.score_dash)
        for key, box in self.choices.items():
            box.setCurrentIndex(box.findData(getattr(style, key)))
        self.words_up_to.setValue(style.words_up_to)
        self.club_names.setPlainText("\n".join(f"{name} = {printed}" for name, printed in style.club_names.items()))
        self.banned.setPlainText("\n".join(style.banned_words))

    def _style(self) -> HouseStyle:
        names = {}
        for line in filter(str.strip, self.club_names.toPlainText().splitlines()):
            name, _, printed = (part.strip(' \t"“”') for part in line.partition("="))
            if not name or not printed:
                raise MatchdeskError(f"Write “{abridged(line, 60)}” as: the club’s name = what to print.")
            names[name] = printed
        values = {key: box.currentData() for key, box in self.choices.items()}
        lists = {"club_names": names, "banned_words": entries(self.banned.toPlainText())}
        return make_style({**values, **lists, "words_up_to": self.words_up_to.value()})

    async def _import(self) -> None:
        for path in await choose_files(self, "Import a house style", QFileDialog.FileMode.ExistingFile):
            self._fill(await asyncio.to_thread(read_style, path))

    async def _export(self) -> None:
        content = style_toml(self._style()).encode()
        if path := await choose_destination(self, "house-style", "TOML", ".toml"):
            await asyncio.to_thread(write_file, path, content)

    async def submit(self) -> None:
        await self._house.set_style(self._style())
