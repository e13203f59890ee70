import json
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest

from core.errors import MatchdeskError
from core.exports.wordpress import NoLongerDraft, send_draft, site_address

from .sample import ARTICLE, MATCH, STATE, article_of

PASSWORD = "abcd efgh"


class FakeWordPress(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.methods.append(self.command)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, content = self.server.canned or self.answer(json.loads(body or "{}"))
        if status:
            self.send_response(status)
            self.send_header("Location", "/moved")
            self.end_headers()
            self.wfile.write(content.encode())

    do_POST = do_GET

    def answer(self, changes):
        posts = self.server.posts
        if self.server.without_wp_json:
            if not (route := parse_qs(urlsplit(self.path).query).get("rest_route")):
                return self.server.without_wp_json
            self.path = f"/wp-json{route[0]}"
        if self.headers["Authorization"] != "Basic " + b64encode(f"ed:{PASSWORD}".encode()).decode():
            return 401, '{"code": "incorrect_password"}'
        named = self.path.partition("?")[0].removeprefix("/wp-json/wp/v2/posts").strip("/")
        if named and int(named) not in posts:
            return 404, '{"code": "rest_post_invalid_id"}'
        post_id = int(named or len(posts) + 1)
        posts.setdefault(post_id, {"id": post_id}).update(changes)
        return 200, json.dumps(posts[post_id])

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def site():
    with HTTPServer(("127.0.0.1", 0), FakeWordPress) as server:
        server.posts, server.methods, server.canned = {}, [], None
        server.without_wp_json = None
        server.address = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def send(site, article=ARTICLE, password=PASSWORD, post_id=None):
    return send_draft(site.address, "ed", password, article, STATE, MATCH, post_id)


@pytest.mark.parametrize("reply", [(404, "Not Found"), (200, "<!DOCTYPE html><p>The front page"), (301, "")])
def test_a_site_with_plain_permalinks_gets_one_draft(site, reply):
    site.without_wp_json = reply
    draft = send(site)
    assert send(site, post_id=draft.post_id) == draft and list(site.posts) == [1]


def test_sending_again_updates_the_same_draft(site):
    draft = send(site)
    assert send(site, article_of("<b>Late</b> win", "<script> [gallery]"), post_id=draft.post_id) == draft
    title, content = "&lt;b&gt;Late&lt;/b&gt; win", "<p>&lt;script&gt; &#91;gallery&#93;</p>"
    assert site.posts == {1: {"id": 1, "status": "draft", "title": title, "excerpt": "", "content": content}}
    assert draft.edit_address == f"{site.address}/wp-admin/post.php?post=1&action=edit"


@pytest.mark.parametrize(
    ("status", "word"), [("publish", "published"), ("future", "scheduled"), ("trash", "deleted"), (None, "deleted")]
)
def test_a_post_that_is_no_longer_a_draft_is_left_alone(site, status, word):
    if status:
        site.posts[1] = {"id": 1, "status": status}
    with pytest.raises(NoLongerDraft, match=word):
        send(site, post_id=1)
    assert site.methods == ["GET"]


def test_a_wrong_password_is_not_quoted(site):
    with pytest.raises(MatchdeskError, match="refused the user name") as refusal:
        send(site, password="hunter2")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("canned", "message"),
    [
        ((307, ""), "redirects elsewhere"),
        ((200, "<html>"), "did not answer as WordPress"),
        ((404, "[]"), "did not answer as WordPress"),
        ((503, ""), "HTTP 503"),
        ((None, ""), "may have been made"),
        ((201, '{"id": 4, "status": "publish"}'), "did not keep post 4"),
    ],
)
def test_a_bad_reply_gives_a_message_and_no_second_draft(site, canned, message):
    site.canned = canned
    with pytest.raises(MatchdeskError, match=message):
        send(site)
    missed_the_api = canned in ((307, ""), (200, "<html>"), (404, "[]"))
    assert site.methods == ["POST"] * (2 if missed_the_api else 1)


def test_a_plain_request_never_goes_through_a_proxy(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.address)  # the fake site cannot answer a request meant for a proxy
    monkeypatch.setenv("no_proxy", "")
    assert send(site).post_id == 1


@pytest.mark.parametrize("typed", ["News.example/blog/", " https://news.example/blog/wp-admin/edit.php?x=1#y "])
def test_a_site_has_one_spelling(typed):
    assert site_address(typed) == "https://news.example/blog"


@pytest.mark.parametrize(
    "typed",
    ["http://news.example", "http://127.0.0.1.example", "https://ed:hunter2@news.example", "ftp://a", "", "a:b"],
)
def test_unsafe_addresses_are_refused(typed):
    with pytest.raises(MatchdeskError) as refusal:
        site_address(typed)
    assert "hunter2" not in str(refusal.value)
