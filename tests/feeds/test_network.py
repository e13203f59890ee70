"""A newsroom's proxy and certificates, played by servers on this computer."""

import asyncio
import os
import socket
import ssl
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
import trustme

from core import network
from core.errors import MatchdeskError
from core.feeds import open_feed
from tests.loopback import HOME, Loopback, espn_summary

SUMMARY = espn_summary([("1'", "First Half begins.")])


def home_team(address):
    return asyncio.run(open_feed(address).read()).record.match.home


class Socks5(StreamRequestHandler):
    def handle(self):
        self.rfile.read(3)
        self.wfile.write(self.server.greeting)
        if port := int.from_bytes(self.rfile.read(10)[-2:]):
            self.server.relayed += 1
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", port)) as target:
                target.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
                self.wfile.write(target.makefile("rb").read())


@pytest.fixture
def proxy(monkeypatch, server):
    server.script("/m", SUMMARY)
    monkeypatch.setattr(network, "is_loopback", lambda _host: False)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with TCPServer(("127.0.0.1", 0), Socks5) as socks:
        socks.greeting, socks.relayed, socks.place = b"\5\0", 0, f"127.0.0.1:{socks.server_address[1]}"
        Socks5.timeout = 0.5
        Thread(target=socks.serve_forever, args=(0.01,)).start()
        yield socks
        socks.shutdown()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_feed_goes_through_a_socks_proxy(server, proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.place}")
    assert (home_team(server.url("/m")), proxy.relayed) == (HOME, 1)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert (home_team(server.url("/m")), proxy.relayed) == (HOME, 1)


@pytest.mark.parametrize(("scheme", "cause"), [("socks5", "through the proxy"), ("socks4", "socks5://")])
def test_an_unusable_proxy_is_named_without_its_password(server, proxy, monkeypatch, scheme, cause):
    proxy.greeting = b"no"
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://ada:sesame@{proxy.place}")
    with pytest.raises(MatchdeskError, match=cause) as refusal:
        home_team(server.url("/m"))
    assert "sesame" not in str(refusal.value)


def test_a_company_certificate_is_explained_until_it_is_trusted(monkeypatch, tmp_path):
    company, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    company.issue_cert("127.0.0.1").configure_cert(tls)
    company.cert_pem.write_to_path(tmp_path / "company.pem")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    with Loopback(tls) as server:
        server.script("/m", SUMMARY)
        with pytest.raises(MatchdeskError, match="certificate .* is not trusted"):
            home_team(server.url("/m"))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "company.pem"))
        assert home_team(server.url("/m")) == HOME
