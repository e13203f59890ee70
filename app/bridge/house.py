"""The desk's clubs and house style, which every open match shares."""

from collections.abc import Sequence
from dataclasses import asdict

from PySide6.QtCore import QObject, Signal

from app.bridge.storage import Storage
from core.match import Club
from core.report.style import HouseStyle

_STYLE = "house_style"  # a stored key


class House(QObject):
    """A change takes effect only once it is stored."""

    changed = Signal()

    def __init__(self, storage: Storage, parent: QObject) -> None:
        super().__init__(parent)
        self._storage = storage
        self.clubs: tuple[Club, ...] = ()
        self.style = HouseStyle()

    async def load(self) -> None:
        clubs, values = await self._storage.run(lambda store: (store.clubs(), store.setting(_STYLE, {})))
        style = HouseStyle(**{**values, "banned_words": tuple(values.get("banned_words", ()))})
        if (clubs, style) != (self.clubs, self.style):
            self.clubs, self.style = clubs, style
            self.changed.emit()

    async def set_style(self, style: HouseStyle) -> None:
        await self._storage.run(lambda store: store.set_setting(_STYLE, asdict(style)))
        await self.load()

    async def change_clubs(self, removed: Sequence[Club], saved: Sequence[Club]) -> None:
        await self._storage.run(lambda store: store.change_clubs(removed, saved))
        await self.load()
