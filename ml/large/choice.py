"""Which rewriter the user asked for."""

from dataclasses import dataclass

from core.errors import MatchdeskError
from ml.large.chat import Chat, Unavailable
from ml.large.files import GET_COMMAND, check_whole, is_on_disk, model_folder
from ml.large.local import LocalChat
from ml.large.server import ServerChat, server_address

QUICK, LARGE = "quick", "large"


@dataclass(frozen=True)
class Choice:
    rewriter: str = ""  # QUICK, LARGE or a server's address. Empty is the large model if it is on disk
    model: str = ""  # on that server

    @staticmethod
    def typed(rewriter: str | None, model: str | None = None) -> "Choice":
        rewriter, model = (rewriter or "").strip(), (model or "").strip()
        if rewriter.lower() not in ("", QUICK, LARGE):
            return Choice(server_address(rewriter), model)
        if model:
            raise MatchdeskError("A model's name goes with a server's address as the rewriter.")
        return Choice(rewriter.lower())

    @property
    def is_server(self) -> bool:
        return self.rewriter not in ("", QUICK, LARGE)

    @property
    def is_quick(self) -> bool:
        return self.rewriter == QUICK or not self.rewriter and not is_on_disk()


def open_chat(choice: Choice) -> Chat:
    """The server if one is named, else the local model. Raises Unavailable."""
    if choice.is_server:
        return ServerChat(server_address(choice.rewriter), choice.model)
    if not is_on_disk():
        raise Unavailable(f"The large model is not on this computer: `{GET_COMMAND}` gets it.")
    check_whole()
    return LocalChat(model_folder())
