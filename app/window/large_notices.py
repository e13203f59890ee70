"""Offers the large model, and says when it cannot be had."""

from app.bridge.workspace import Workspace
from app.window.dialogs.rewriter import RewriterForm
from app.window.panels.notices import Notices
from ml.large.choice import LARGE, QUICK, Choice
from ml.large.files import NEEDS, SIZE, is_on_disk

_TOPIC = "large"


class LargeNotices:
    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        self._large, self._preferences, self._notices = workspace.large, workspace.preferences, notices
        self._large.changed.connect(self._show)

    def offer(self) -> None:
        """Once ever. The menu has it afterwards."""
        if not self._preferences["large_offered"] and self._large.choice == Choice() and not is_on_disk():
            self._preferences["large_offered"] = True
            text = f"A larger model can word the sentences instead, slowly. It is {SIZE}, and needs {NEEDS}."
            later = ("Not now", lambda: self._notices.post(_TOPIC, ""))
            self._notices.post(_TOPIC, text, ("Download it", self._get), later, good_news=True)

    def choose(self) -> None:
        RewriterForm(self._notices, self._large).open()

    def _get(self) -> None:
        self._large.choose(Choice(LARGE))

    def _show(self) -> None:
        large = self._large
        if large.problem:
            again = ("Download it", self._get) if large.missing else ("Try again", large.start)
            text = f"{large.problem} The quick rewriter is used instead."
            self._notices.post(_TOPIC, text, again, ("Choose the rewriter…", self.choose))
        elif large.download:
            text = "Matchdesk is getting the large model. Until it is here, the quick rewriter is used."
            self._notices.post(_TOPIC, text, ("Stop", lambda: large.choose(Choice(QUICK))), good_news=True)
        else:
            self._notices.post(_TOPIC, "")
