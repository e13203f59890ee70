"""Sending the report to WordPress as a draft."""

import asyncio
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.bridge.snapshot import Snapshot
from app.bridge.workspace import Workspace
from app.window.dialogs.form import Form, labelled
from app.window.widgets import check_box, field, label
from core.errors import MatchdeskError
from core.exports.wordpress import Draft, NoLongerDraft, send_draft, site_address
from core.store.secrets import get_secret, set_secret, wordpress_password


class WordPressForm(Form):
    def __init__(
        self, parent: QWidget, workspace: Workspace, snapshot: Snapshot, sent: Callable[[Draft, bool], None]
    ) -> None:
        """`sent` is given the draft, and whether it was there before."""
        super().__init__(parent, "Send a draft to WordPress", "Send the draft")
        self._workspace, self._snapshot, self._sent = workspace, snapshot, sent
        account = workspace.preferences["wordpress_account"]
        self.site = field("Site", account.get("site", ""), "https://news.example")
        self.user = field("User name", account.get("user", ""))
        self.password = field("Application password", hint="Leave empty to use the saved one" if account else "")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.remember = check_box("&Keep the password in the system keyring", True)
        self.afresh = QCheckBox("Make a &new draft instead")
        self.afresh.hide()
        about = "Nothing is published. Sending this piece again replaces the same draft."
        fields = labelled(
            ("&Site", self.site),
            ("&User name", self.user),
            ("Application &password", self.password),
            ("", self.remember),
        )
        self.lay_out(label(about, "muted", wrap=True), fields, self.afresh)
        self.setMinimumWidth(520)

    async def submit(self) -> None:
        site, user, typed = site_address(self.site.text()), self.user.text().strip(), self.password.text()
        secret = wordpress_password(site, user)
        password: str | None = typed
        if not password:
            password = await asyncio.to_thread(get_secret, secret)
        if not user or not password:
            raise MatchdeskError("Give your user name and an application password (in WordPress: Users, Profile).")
        # Closing the dialog cannot call the request back, so the draft's id is recorded all the same.
        sending = self._workspace.tasks.start(self._send(site, user, password, self.afresh.isChecked()))
        if refusal := await asyncio.shield(sending):
            self.afresh.setVisible(isinstance(refusal, NoLongerDraft))
            raise refusal
        if typed and self.remember.isChecked():
            self._workspace.tasks.start(asyncio.to_thread(set_secret, secret, typed))

    async def _send(self, site: str, user: str, password: str, afresh: bool) -> MatchdeskError | None:
        workspace, snapshot, match = self._workspace, self._snapshot, self._snapshot.match
        piece = snapshot.piece
        facts_box = workspace.preferences["facts_box"] and not piece.round_up
        try:
            known = (
                None
                if afresh
                else await workspace.storage.run(lambda store: store.wordpress_post(match.id, site, piece.id))
            )
            report = (snapshot.article, snapshot.told, match, known, facts_box)
            draft = await asyncio.to_thread(send_draft, site, user, password, *report)
        except MatchdeskError as error:
            return error
        workspace.preferences["wordpress_account"] = {"site": site, "user": user}
        self._sent(draft, known is not None)
        if opened := workspace.find(match.id):
            opened.autosave.save(
                f"post {piece.id} {site}",
                lambda store: store.set_wordpress_post(match.id, site, draft.post_id, piece.id),
            )
        return None
