"""The store on its own thread, and the user's preferences in it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.bridge.tasks import Result, Tasks, Worker

if TYPE_CHECKING:
    from core.store.store import Store

# The keys are stored, so they must keep their meaning.
_DEFAULTS: dict[str, Any] = {
    "export_folder": "",
    "facts_box": False,
    "guardian_permission": False,
    "highlight_threshold": 0.5,
    "large_offered": False,
    "layout": {},
    "league": "eng.1",
    "match_clocks": {},  # of typed matches, by id
    "match_in_view": "",
    "models_folder": "",
    "open_matches": [],
    "own_words": [],  # added to the spelling dictionary
    "presets": {},
    "rewriter": "",  # as ml.large.choice.Choice has it
    "rewriter_model": "",
    "theme": "system",
    "wordpress_account": {},
}
_COLLECTED = ("match_clocks", "own_words", "presets")  # every window adds entries of its own


class Storage:
    """A store that fails to open is tried again at every call, so the window outlasts the trouble."""

    def __init__(self) -> None:
        self._worker = Worker("store")
        self._store: Store | None = None

    async def run(self, job: "Callable[[Store], Result]") -> Result:
        return await self._worker.call(lambda: job(self._opened()))

    async def drain(self) -> None:
        """Wait for all that has been asked so far."""
        await self._worker.call(lambda: None)

    async def close(self) -> None:
        await self.drain()
        if self._store:
            await self._worker.call(self._store.close)
        self._worker.close()

    def _opened(self) -> "Store":
        from core.store.store import Store  # SQLAlchemy is slow to import

        self._store = self._store or Store()
        return self._store


class Preferences:
    """Read once, answered from memory, and saved in the background."""

    def __init__(self, storage: Storage, tasks: Tasks) -> None:
        self._storage, self._tasks = storage, tasks
        self._values = dict(_DEFAULTS)
        self._saved: dict[str, Any] = {}  # what this window's next change is a change to; empty until loaded

    async def load(self) -> None:
        self._values = await self._storage.run(lambda store: {k: store.setting(k, v) for k, v in _DEFAULTS.items()})
        self._saved = dict(self._values)

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: Any) -> None:
        changed = value != self._values[key]
        self._values[key] = value
        if changed and self._saved:  # what could not be read is never written over
            self._tasks.start(self._storage.run(lambda store: self._save(store, key, value)))

    def _save(self, store: "Store", key: str, value: Any) -> None:
        if key in _COLLECTED:
            store.change_entries(key, self._saved[key], value)
        else:
            store.set_setting(key, value)
        self._saved[key] = value
