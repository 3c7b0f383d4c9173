"""Whom the server answers, seen from below the browser."""

import os
import re
import signal
import socket
from http.cookies import SimpleCookie

import ifaddr
import pytest
from typer.testing import CliRunner

from replay.cli.commands import app_for
from replay.dashboard.network import own_host_names
from tests.serving import LAN, SERVE, running

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": "a291ZGkga291ZGkga291ZA==",
}


@pytest.fixture(scope="module", params=["koudi serve", "streamlit run"])
def private(request):
    if request.param == "koudi serve":
        starting = running(*SERVE)
    else:
        starting = running("-m", "streamlit", "run", "app.py", port_flag="--server.port")
    with starting as server:
        yield server


@pytest.fixture(scope="module")
def shared():
    with running(*SERVE, *LAN) as server:
        yield server


def cookies_of(response):
    cookies = SimpleCookie()
    for header in response.headers.get_all("Set-Cookie", []):
        cookies.load(header)
    return cookies


def sent_back(response):
    return "; ".join(f"{name}={cookie.value}" for name, cookie in cookies_of(response).items())


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "LocalHost"])
def test_our_own_names_are_answered(private, host):
    assert private.ask("/", Host=f"{host}:{private.port}").status == 200
    assert private.ask("/_stcore/stream", Host=f"{host}:{private.port}", **WEBSOCKET).status == 101


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "localhost@other.example", ""])
def test_no_other_name_is_answered(private, host):
    for path in ("/", "/media/hand.json", "/_stcore/health"):
        assert private.ask(path, Host=host).status == 400
    assert private.ask("/_stcore/stream", Host=host, **WEBSOCKET).status == 400


def test_the_passcode_does_not_excuse_another_name(shared):
    assert shared.ask(f"/?key={shared.key}", Host="other.example").status == 400


def test_a_name_for_a_proxy_can_be_given():
    with running(*SERVE, STREAMLIT_SERVER_ALLOWED_HOSTS="club.example") as server:
        assert server.ask("/", Host="club.example").status == 200
        assert server.ask("/_stcore/stream", Host="club.example", **WEBSOCKET).status == 101
        assert server.ask("/", Host="other.example").status == 400


def test_on_a_network_every_address_and_name_of_this_computer_is_ours(monkeypatch):
    addresses = [ifaddr.IP("192.168.1.7", 24, "wifi"), ifaddr.IP(("fd00::7", 0, 0), 64, "wifi")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wifi", "wifi", addresses)])
    monkeypatch.setattr(socket, "gethostname", lambda: "club.lan")
    on_the_network = {"192.168.1.7", "[fd00::7]", "club", "club.lan", "club.local"}
    assert set(own_host_names("0.0.0.0")) >= on_the_network | {"localhost", "127.0.0.1"}
    assert not set(own_host_names("127.0.0.1")) & on_the_network


def test_each_browser_gets_a_lasting_id_of_its_own_with_its_first_page(private):
    first, second = (cookies_of(private.ask("/?page=library"))["koudi_visitor"] for _ in range(2))
    assert re.fullmatch("[0-9a-f]{32}", first.value)
    assert first.value != second.value
    assert int(first["max-age"]) > 365 * 24 * 60 * 60
    assert (first["httponly"], first["samesite"], first["secure"], first["path"]) == (True, "lax", "", "/")


def test_a_browser_keeps_its_id(private):
    first = private.ask("/")
    again = private.ask("/", Cookie=sent_back(first))
    assert cookies_of(again)["koudi_visitor"].value == cookies_of(first)["koudi_visitor"].value


@pytest.mark.parametrize("spoilt", ["", "../hands", "A" * 32, "a" * 33])
def test_a_spoilt_id_is_replaced(private, spoilt):
    given = cookies_of(private.ask("/", Cookie=f"koudi_visitor={spoilt}"))["koudi_visitor"]
    assert re.fullmatch("[0-9a-f]{32}", given.value)


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=%E5%8F%A3%E4%BB%A4"])
def test_without_the_passcode_there_is_only_the_empty_page(shared, query):
    page = shared.ask(f"/{query}")
    assert page.status == 200
    for method, path in [("GET", "/media/hand.json"), ("PUT", "/_stcore/upload_file/a/b"), ("GET", "/_stcore/metrics")]:
        refused = shared.ask(path + query, method, Cookie=sent_back(page))
        assert refused.status == 403
        assert "Scan the QR code" in refused.text


def test_the_link_opens_downloads_to_that_browser(shared):
    page = shared.ask(f"/?page=library&key={shared.key}")
    assert shared.ask("/media/no-such-file.json", Cookie=sent_back(page)).status == 404


def test_two_dashboards_on_one_computer_keep_their_passcodes_apart(shared):
    with running(*SERVE, *LAN) as other:
        ours, theirs = (server.ask(f"/?key={server.key}") for server in (shared, other))
        assert other.ask("/media/no-such-file.json", Cookie=sent_back(ours)).status == 403
        for server in (shared, other):
            both = f"{sent_back(ours)}; {sent_back(theirs)}"
            assert server.ask("/media/no-such-file.json", Cookie=both).status == 404


@pytest.mark.parametrize("address", ["192.0.2.7", "棋" * 70])
def test_an_address_that_is_not_ours_is_named_as_the_fault(address):
    result = CliRunner().invoke(app_for("serve"), ["serve", "--lan", "--address", address])
    assert result.exit_code == 2
    assert f"{address} is not an IPv4 address of this computer" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals to send")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_closing_the_dashboard_is_no_error(stop):
    with running(*SERVE) as server:
        assert server.ask("/").status == 200
        server.process.send_signal(stop)
        _, errors = server.process.communicate(timeout=60)
    assert (server.process.returncode, errors) == (0, "")
