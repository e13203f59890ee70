"""A scripted HTTP server on this computer, and invented ESPN and Guardian replies for it to send.

    with Loopback() as server:
        server.script("/match", espn_summary([("1'", "First Half begins.")]), Reply(status=503), ...)
        feed = open_feed(server.url("/match"))

To stand in for the services themselves, set the variables of `server.environment()` and script
`espn_path(league, event)`, `scoreboard_path(league)` or `guardian_path()`.
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HOME, AWAY = "Aldwick Rovers", "Sporting Verano"
HOME_SHEET = (["Ada Quill", "Bea Marsh", "Cora Finch"], ["Dot Hale"])
AWAY_SHEET = (["Inés Roca", "Luz Ibarra", "Mar Soler"], ["Noa Vidal"])
BLOG = "football/live/2026/mar/14/aldwick-rovers-v-sporting-verano-live"
_STATUS = {"pre": ("Scheduled", "Scheduled"), "in": ("In Progress", "67'"), "post": ("Full Time", "FT")}


@dataclass
class Reply:
    body: object = b""  # bytes go as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0.0  # seconds of silence first
    cut: bool = False  # hang up halfway through the body


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


class Loopback:
    def __init__(self, tls=None):
        self.requests = []
        self._scripts = {}
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.daemon_threads = False  # so that closing waits for them
        self._server.loopback = self
        self._scheme = "https" if tls else "http"
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def url(self, path=""):
        return f"{self._scheme}://127.0.0.1:{self._server.server_port}{path}"

    def environment(self):
        return {"MATCHDESK_ESPN_URL": self.url("/espn"), "MATCHDESK_GUARDIAN_URL": self.url("/guardian")}

    def script(self, path, *replies):
        """Replace what `path` answers: each reply in turn, then the last for ever. Other paths get 404.

        A reply is a `Reply`, a body, or a function from the `Request` to either. A query in `path` must match too.
        """
        with self._lock:
            self._scripts[path] = list(replies)

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            script = next((replies for path, replies in self._scripts.items() if _matches(path, request)), None)
            reply = Reply(status=404) if not script else script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        self._closing.wait(reply.delay)
        return reply


def _matches(path, request):
    wanted = urlsplit(path)
    return wanted.path == request.path and dict(parse_qsl(wanted.query)).items() <= request.query.items()


class _Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self):
        target = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, target.path, dict(parse_qsl(target.query)), self.headers, sent)
        reply = self.server.loopback.answer(request)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response_only(reply.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut else body)

    do_POST = do_GET

    def handle(self):
        with suppress(ConnectionError):  # the client gave up first
            super().handle()


def espn_path(league="eng.1", event="1001"):
    return f"/espn/{league}/summary?event={event}"


def scoreboard_path(league="eng.1"):
    return f"/espn/{league}/scoreboard"


def guardian_path(blog=BLOG):
    return f"/guardian/{blog}"


def espn_event(event="1001", *, home=HOME, away=AWAY, state="in", score=(0, 0), kickoff="2026-03-14T15:00Z"):
    """One match of a scoreboard. `state` is "pre", "in" or "post"."""
    description, short = _STATUS[state]
    status = {"type": {"state": state, "completed": state == "post", "description": description, "shortDetail": short}}
    competitors = [
        {"homeAway": side, "score": str(goals), "team": {"id": side, "displayName": name}}
        for side, name, goals in zip(("home", "away"), (home, away), score, strict=True)
    ]
    contest = {"date": kickoff, "status": status, "competitors": competitors}
    return {"id": event, "date": kickoff, "status": status, "competitions": [contest]}


def espn_scoreboard(*events):
    return {"events": list(events)}


def espn_summary(lines, *, sheets=(HOME_SHEET, AWAY_SHEET), **details):
    """`lines` are (minute, text), oldest first; `sheets` are (starters, bench); `details` go to `espn_event`."""
    event = espn_event(**details)
    return {
        "header": {"id": event["id"], "league": {"name": "Harbour Cup"}, "competitions": event["competitions"]},
        "rosters": [
            {
                "homeAway": side,
                "roster": [
                    {"starter": name in starters, "athlete": {"displayName": name}} for name in starters + bench
                ],
            }
            for side, (starters, bench) in zip(("home", "away"), sheets, strict=True)
        ],
        "commentary": [
            {"sequence": number, "time": {"displayValue": minute}, "text": text}
            for number, (minute, text) in enumerate(lines)
        ],
    }


def called_off(summary, word):
    """`word` is ESPN's, such as "Postponed"."""
    status = {"state": "post", "completed": False, "name": f"STATUS_{word.upper()}", "description": word}
    summary["header"]["competitions"][0]["status"]["type"] = status
    return summary


def guardian_reply(blocks, *, live=True, blog=BLOG, home=HOME, away=AWAY):
    """`blocks` are (id, text) or (id, text, title), oldest first. The minute is in the text: "12 min: ..."."""
    body = [
        {
            "id": block_id,
            "bodyHtml": f"<p>{escape(text)}</p>",
            "bodyTextSummary": text,
            "published": True,
            "attributes": {},
            **({"title": title[0]} if title else {}),
        }
        for block_id, text, *title in reversed(blocks)
    ]
    content = {
        "id": blog,
        "type": "liveblog",
        "webTitle": f"{home} v {away}: Harbour Cup – live",
        "webPublicationDate": "2026-03-14T15:00:00Z",
        "fields": {"liveBloggingNow": str(live).lower()},
        "blocks": {"body": body},
    }
    return {"response": {"status": "ok", "content": content}}
