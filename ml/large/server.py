"""A model on the user's own OpenAI-compatible server, such as Ollama, LM Studio or llama.cpp."""

import json
import re
import time
from typing import Any
from uuid import uuid4

import httpx

from core.concealing import concealed, public_address
from core.errors import MatchdeskError
from core.network import CONNECTION_ERRORS, client_options, connection_problem, is_loopback
from core.store.secrets import Secret, get_secret
from ml.large.chat import ChatPrompt, Unavailable

CONNECT_SECONDS, ANSWER_SECONDS = 10.0, 180.0  # a server may first have to load its model
_A_SHORT_ANSWER = 200  # tokens. A whole report is given longer, in proportion
_LONGEST_REPLY = 5_000_000
_THINKING_TOKENS = 1500  # a model that reasons first would otherwise never reach its answer
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.S)
_BUSY_WAITS = (1.0, 4.0)


def server_address(typed: str) -> str:
    """The one spelling of a server's API, to which `/chat/completions` is added."""
    try:
        url = httpx.URL(typed.strip())
        usable = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable:  # the address is not quoted, since it may hold a key
        raise MatchdeskError("The rewriter is quick, large, or a server's address such as http://localhost:11434/v1.")
    if url.userinfo or url.query:
        raise MatchdeskError("A server's address holds no password or query. Put its key in MATCHDESK_REWRITER_KEY.")
    path = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return str(url.copy_with(path=path, query=None, fragment=None))


def server_key(address: str) -> Secret:
    """One for each server, so that a saved key is never sent to another."""
    url = httpx.URL(address)
    return Secret("server's key", "MATCHDESK_REWRITER_KEY", f"rewriter:{url.scheme}://{url.netloc.decode()}")


class ServerChat:
    def __init__(self, address: str, model: str = "", key: str | None = None) -> None:
        """Without a `model`, asks the server which it has. Without a `key`, looks for one."""
        self._address, self._shown = address, public_address(address)
        url = httpx.URL(address)
        try:
            key = (key or get_secret(server_key(address)) or "").strip()
            self._options = client_options(url)
        except MatchdeskError as error:
            raise Unavailable(str(error)) from error
        if key and url.scheme == "http" and not is_loopback(url.host):
            raise Unavailable(f"Use https for {url.host}: plain http would expose your key.")
        if not (key.isascii() and key.isprintable()):
            raise Unavailable("The server's key holds a character that no key can. Copy it again.")
        self._options["headers"] |= {"Authorization": f"Bearer {key}"} if key else {}
        self.model = model or self._only_model()
        self.version = f"{self._shown} {self.model or uuid4()}"  # a nameless model may be another tomorrow

    def answer(self, prompt: ChatPrompt, question: str, max_tokens: int) -> str:
        plain: dict[str, Any] = {"messages": prompt.messages(question)} | ({"model": self.model} if self.model else {})
        tuned = plain | {"temperature": 0, "max_tokens": max_tokens + _THINKING_TOKENS}
        patience = ANSWER_SECONDS * max(1, max_tokens / _A_SHORT_ANSWER)
        status, reply = self._ask("chat/completions", patience, tuned)
        if status == 400:  # some models take neither setting
            status, reply = self._ask("chat/completions", patience, plain)
        if status != 200:
            raise self._refusal(status, reply)
        match reply:
            case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
                return _THOUGHTS.sub("", content or "").strip()
        raise Unavailable(f"{self._shown} did not answer as an OpenAI-compatible server does. Check the address.")

    def _only_model(self) -> str:
        """Empty if the server lists none. One of several is never guessed, since it may cost money or memory."""
        match self._ask("models", CONNECT_SECONDS):
            case 200, {"data": [*listed]}:
                names = [str(one["id"]) for one in listed if isinstance(one, dict) and "id" in one]
                names = [name for name in names if "embed" not in name.lower()]
                if len(names) > 1:
                    some = ", ".join(name[:60] for name in names[:8])
                    raise Unavailable(f"{self._shown} has several models, so name the one to use: {some}.")
                return "".join(names)
        return ""

    def _ask(self, route: str, patience: float, body: dict[str, Any] | None = None) -> tuple[int, Any]:
        for wait in _BUSY_WAITS:
            status, reply = self._ask_once(route, patience, body)
            if status not in (429, 503):
                return status, reply
            time.sleep(wait)
        return self._ask_once(route, patience, body)

    def _ask_once(self, route: str, patience: float, body: dict[str, Any] | None) -> tuple[int, Any]:
        """The status, and the reply if it is JSON."""
        content, deadline = bytearray(), time.monotonic() + patience
        try:
            with (
                httpx.Client(timeout=httpx.Timeout(patience, connect=CONNECT_SECONDS), **self._options) as client,
                client.stream("POST" if body else "GET", f"{self._address}/{route}", json=body) as response,
            ):
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > _LONGEST_REPLY or time.monotonic() > deadline:
                        raise httpx.ReadError("endless")
        except (*CONNECTION_ERRORS, httpx.ConnectTimeout, UnicodeError) as error:
            raise Unavailable(connection_problem(httpx.URL(self._address), error)) from error
        except httpx.HTTPError as error:
            raise Unavailable(f"{self._shown} did not finish answering.") from error
        try:
            return response.status_code, json.loads(content)
        except (ValueError, RecursionError):
            return response.status_code, None

    def _refusal(self, status: int, reply: Any) -> Unavailable:
        if status in (401, 403):  # its own words are left out, since they may quote part of the key
            return Unavailable(f"{self._shown} needs a key, or refused the one given. Set MATCHDESK_REWRITER_KEY.")
        match reply:
            case {"error": {"message": str(reason)}} | {"error": str(reason)}:
                return Unavailable(f"{self._shown} said: {concealed(reason)[:200].rstrip('.')} (HTTP {status}).")
        return Unavailable(f"{self._shown} gave no answer (HTTP {status}). Check the address and the model's name.")
