"""Suggestions for the editor's copy, one at a time. New wordings wait folded away; news does not."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from app.window.theme import serif
from app.window.widgets import STRETCH, abridged, action, button, column, framed, label, plain_tip, row, set_role, tool
from core.copy.suggestions import Suggestion

_LONGEST = 240  # characters shown of a sentence
_ADDITIONS = {"match": "A new match", "goal": "A new goal", "incident": "A new incident", "asked": "What you asked for"}
_CUTS = {"facts": "This no longer holds: cut it?", "asked": "You removed this: cut it?"}


def title(suggestion: Suggestion) -> str:
    if renames := [(old, new) for old, new in suggestion.renames if old != new]:
        what = "{} to {}".format(*renames[0]) if len(renames) == 1 else f"{len(renames)} corrected names"
        return f"Change {what} in every piece?"
    if not suggestion.old:
        return _ADDITIONS.get(suggestion.reason, "A sentence to add")
    if not suggestion.new:
        return _CUTS.get(suggestion.reason, "A sentence to cut")
    part = "wording" if suggestion.old.in_body else suggestion.old.id
    return f"The facts have changed: a new {part}" if suggestion.reason == "facts" else f"A new {part}"


def _differing(text: str, other: str, tag: str) -> str:
    """As HTML, with the words that `other` lacks in the tag."""
    own = text.split()
    runs = SequenceMatcher(None, own, other.split(), autojunk=False).get_opcodes()
    parts = ((change, escape(" ".join(own[start:end]))) for change, start, end, _, _ in runs if end > start)
    return " ".join(part if change == "equal" else f"<{tag}>{part}</{tag}>" for change, part in parts)


class SuggestionBar(QFrame):
    ruled = Signal(list, bool)  # suggestions, and whether they were accepted
    looked_at = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.suggestions: Sequence[Suggestion] = ()
        self._number, self._unfolded = 0, False
        self.heading, self._place = label(role="heading", wrap=True), label(role="muted")
        self.old, self.new = label(role="muted", wrap=True), label(wrap=True)
        for widget in (self.old, self.new):
            widget.setFont(serif(14))
            widget.setTextFormat(Qt.TextFormat.RichText)
        self.accept = action(self, "&Accept the suggestion", lambda: self._rule(True), "Ctrl+Return")
        self.refuse = action(self, "Re&fuse the suggestion", lambda: self._rule(False), "Ctrl+Shift+Return")
        self._steps = [
            tool(action(self, "The previous suggestion", lambda: self._step(-1), picture="back")),
            tool(action(self, "The next suggestion", lambda: self._step(1), picture="forward")),
        ]
        self._for_all = [
            tool(action(self, "Accept all", lambda: self.ruled.emit(list(self.suggestions), True))),
            tool(action(self, "Refuse all", lambda: self.ruled.emit(list(self.suggestions), False))),
        ]
        self._review = action(self, "Review", self._unfold)
        self._review_button = tool(self._review)
        verdicts = button("Accept", self.accept.trigger, "primary"), button("Refuse", self.refuse.trigger)
        self._detail = framed(column(self.old, self.new, row(*verdicts, STRETCH, *self._for_all), spacing=6))
        top = row(self.heading, self._place, *self._steps, self._review_button, spacing=2)
        top.setStretch(0, 1)
        layout = column(top, self._detail, spacing=2)
        layout.setContentsMargins(12, 4, 8, 6)
        self.setLayout(layout)
        self.show_suggestions(())

    @property
    def current(self) -> Suggestion | None:
        """The one on show."""
        shown = self.suggestions and (self._unfolded or self.suggestions[self._number].pressing)
        return self.suggestions[self._number] if shown else None

    def show_suggestions(self, suggestions: Sequence[Suggestion]) -> None:
        """It stays on the one being read, unless something more pressing has come."""
        had, keys = {one.key for one in self.suggestions}, [one.key for one in suggestions]
        fresh = [one.key for one in suggestions if one.pressing and one.key not in had]
        wanted = fresh[0] if fresh else self.current.key if self.current else None
        self._number = keys.index(wanted) if wanted in keys else min(self._number, max(0, len(keys) - 1))
        self.suggestions, self._unfolded = suggestions, self._unfolded and bool(suggestions)
        self._draw()

    def _draw(self) -> None:
        one, count = self.current, len(self.suggestions)
        self.setVisible(bool(count))
        set_role(self, "notice" if one and one.pressing and one.reason != "asked" else "news" if one else "quiet")
        self.heading.setText(title(one) if one else f"{count} suggestion{'s' * (count > 1)} for your copy")
        self._place.setText(f"{self._number + 1} of {count}" if one and count > 1 else "")
        old, new = one.old.text if one and one.old else "", one.text if one else ""
        for widget, text, other, tag in ((self.old, old, new, "s"), (self.new, new, old, "b" if old else "span")):
            widget.setText(_differing(abridged(text, _LONGEST), other, tag))
            widget.setToolTip(plain_tip(text) if len(text) > _LONGEST else "")
            widget.setVisible(bool(text))
        self._detail.setVisible(bool(one))
        for tool_button in (*self._steps, *self._for_all):
            tool_button.setVisible(bool(one) and count > 1)
        self._review.setText("Later" if one else "Review")
        self._review_button.setAccessibleName(self._review.text())
        self._review_button.setVisible(not (one and one.pressing))
        self.accept.setEnabled(bool(one))
        self.refuse.setEnabled(bool(one))

    def _unfold(self) -> None:
        self._unfolded = not self._unfolded
        self._number = 0
        self._look()

    def _step(self, by: int) -> None:
        self._number, self._unfolded = (self._number + by) % len(self.suggestions), True
        self._look()

    def _look(self) -> None:
        self._draw()
        if self.current:
            self.looked_at.emit(self.current)

    def _rule(self, accepted: bool) -> None:
        if self.current:
            self.ruled.emit([self.current], accepted)
