"""Invitations, and all that a visitor cannot do. 127.0.0.2 stands for another machine."""

import http.client
import json
import signal
import socket
import stat
from pathlib import Path

import pytest
import websocket

from conftest import DATA, PATIENCE, refusal
from serving import PERSON, moves_of, next_event

OUTSIDE = "127.0.0.2"


class Guest:
    def __init__(self, server, board="", link=None, address=OUTSIDE):
        self.port, self.board, self.address = server.port, board, address
        self.query = "?secret=" + link["secret"] if link else ""

    def send(self, method, path, body=None, headers={}):
        connection = http.client.HTTPConnection(self.address, self.port, timeout=PATIENCE)
        connection.request(method, path + self.query, body, headers)
        response = connection.getresponse()
        return response.status, response.read()

    def ask(self, method, route, status=200, **body):
        got, answer = self.send(method, f"/api/{self.board}{route}", json.dumps(body))
        assert got == status, answer
        return json.loads(answer)

    def events(self, more=""):
        url = f"ws://{self.address}:{self.port}/api/{self.board}/events{self.query}{more}"
        return websocket.create_connection(url, PATIENCE, http_no_proxy=[self.address])


def invited(server, address=OUTSIDE, **settings):
    board = server.board(**settings)
    links = server.post(board + "/invitations")
    return board, *(link and Guest(server, board, link, address)
                    for link in (*links["seats"], links["spectators"]))


@pytest.fixture
def server(start):
    return start("--host", OUTSIDE)


@pytest.mark.parametrize("address", [OUTSIDE, "127.0.0.1"])
def test_a_seat_acts_for_its_own_side_alone(server, address):
    board, white, black, spectator = invited(server, address)
    assert [one.ask("GET", "/seat")["side"] for one in (white, black, spectator)] == [0, 1, None]
    for guest in (black, spectator):
        guest.ask("POST", "/move", 403, move="e4")
        guest.ask("POST", "/draw", 403)
    line = spectator.events()
    white.ask("POST", "/move", move="e4")
    assert moves_of(next_event(line, "board", lambda now: now["moves"])) == ["e4"]
    assert black.ask("POST", "/draw")["guests"]["draw_offer"] == 1
    black.ask("POST", "/draw", 403, accept=True)
    white.ask("POST", "/draw", accept=False)
    white.ask("POST", "/resign", 403, side=1)
    spectator.ask("POST", "/resign", 403)
    assert white.ask("POST", "/resign")["reason"] == "Black wins: White resigned"


def test_a_guests_draw_offer_stops_no_clock(server):
    _, white, black, _ = invited(server, clock="600")
    lines = [white.events(), black.events()]
    next_event(lines[1], "board", lambda now: now["legal"])
    offered = white.ask("POST", "/draw")
    assert offered["players"][0]["clock"]["running"] and offered["legal"]
    white.ask("POST", "/draw", 409)
    assert white.ask("POST", "/move", move="e4")["guests"]["draw_offer"] == 0
    assert black.ask("POST", "/move", move="e5")["guests"]["draw_offer"] is None
    black.ask("POST", "/draw", 409, accept=True)
    white.ask("POST", "/draw")
    white.ask("POST", "/move", move="d4")
    assert black.ask("POST", "/draw", accept=True)["reason"] == "Draw: by agreement"


def test_a_visitor_gets_nothing_else(server):
    board, white, _, _ = invited(server)
    other = server.board()
    owners = [("GET", "games"), ("GET", "boards"), ("POST", "boards"), ("GET", "files"),
              ("GET", "sources"), ("GET", "lab"), ("POST", "lab"), ("GET", "batch"),
              ("POST", "games/chess/start"), ("POST", "games/chess/files"), ("DELETE", board),
              ("GET", other), ("POST", other + "/move"), ("GET", "boards/batch.1"),
              ("GET", "boards/chess-0123456789abcdef"), ("GET", board + "/record")]
    owners += [("POST", f"{board}/{route}") for route in (
        "undo", "redo", "pause", "resume", "hint", "analysis", "judge", "review", "rematch",
        "close", "invitations", "edits/play", "edits/annotate", "edits/undo")]
    strangers = [Guest(server), Guest(server, link={"secret": "0" * 32})]
    for guest in (white, *strangers):
        for method, path in owners:
            assert guest.send(method, "/api/" + path, "{}")[0] == 403, path
    for stranger in strangers:
        assert stranger.send("GET", "/")[0] == 200
        assert stranger.send("GET", "/api/" + board)[0] == 403
    assert Guest(server).send("GET", "/api/boards", headers={"Host": "localhost"})[0] == 403
    for header in ({"Host": "example.org"}, {"X-Forwarded-For": "192.0.2.1"}):
        assert server.send("GET", "/api/boards", headers=header)[0].status == 403
    assert white.send("GET", "/api/" + board, headers={"Origin": "http://example.org"})[0] == 403
    assert len(server.get("boards")["boards"]) == 2


def test_a_guest_learns_nothing_that_would_help_before_the_end(server):
    board, white, _, _ = invited(server, seed=12345)
    line, own = white.events(), server.events(board)
    server.post(board + "/hint")
    server.post(board + "/analysis", ply=0)
    next_event(own, "analysis")
    now = white.ask("POST", "/move", move="e4")
    assert now["book"] == [] == white.ask("POST", "/position", at=[])["book"]
    assert "12345" not in json.dumps(now["tags"])
    white.ask("POST", "/resign")
    while (event := json.loads(line.recv()))["type"] == "board":
        if event["board"]["result"] != "*":
            break
    assert event["type"] == "board"
    line = white.events("&tab=mine")
    white.ask("POST", "/analysis", tab="mine", at=["e4"])
    assert next_event(line, "analysis")["lines"]
    status, record = white.send("GET", f"/api/{board}/record")
    assert status == 200 and white.query.split("=")[1].encode() not in record


def test_the_clocks_wait_for_both_and_links_outlast_a_restart(start):
    server = start("--host", "0.0.0.0")
    board, white, black, _ = invited(server, clock="600")
    first = white.events()
    waiting = next_event(first, "board", lambda now: now["guests"]["awaited"] == [False, True])
    assert waiting["paused"] and waiting["players"][0]["clock"] == {
        "seconds": 600, "running": False}
    second = black.events()
    next_event(second, "board", lambda now: now["players"][0]["clock"]["running"])
    white.ask("POST", "/move", move="e4")
    kept, = Path("plyboard/boards").glob("*.invitations")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600

    server.stop(signal.SIGKILL)
    white.port = black.port = start("--host", "0.0.0.0").port
    lines = [white.events(), black.events()]
    next_event(lines[1], "board", lambda now: now["legal"])
    assert moves_of(black.ask("POST", "/move", move="e5")) == ["e4", "e5"]


def test_guests_follow_a_rematch_until_their_links_are_withdrawn(server):
    board, white, _, _ = invited(server)
    white.ask("POST", "/resign")
    rematch = "boards/" + server.post(board + "/rematch", 201)["id"]
    white.board = "boards/" + white.ask("GET", "")["guests"]["rematch"]
    assert white.board == rematch and white.ask("GET", "/seat")["side"] == 1
    assert server.send("DELETE", f"/api/{rematch}/invitations")[0].status == 200
    assert "withdrawn" in white.ask("GET", "", 403)["error"]


def test_the_computers_side_has_no_link(server):
    links = server.post(server.board(players=[PERSON, {"type": "computer"}]) + "/invitations")
    assert links["seats"][1] is None
    assert links["seats"][0]["url"].startswith(f"http://{OUTSIDE}:{server.port}/#/board/chess-")


def test_a_guests_sizes_rates_and_connections_are_limited(server):
    board, white, _, _ = invited(server)
    assert "16 KiB" in white.ask("POST", "/move", 413, move="e" * 20_000)["error"]
    assert any(white.send("GET", "/icon.svg")[0] == 429 for _ in range(20_000))
    lines = [socket.create_connection((OUTSIDE, server.port), PATIENCE) for _ in range(40)]
    assert lines[-1].recv(1) == b""
    assert moves_of(server.post(board + "/move", move="e4")) == ["e4"]


def test_a_bad_host_is_refused():
    assert "not an address of this machine" in refusal(
        "serve", "--port", 0, "--state", ".", "--host", "192.0.2.1")


def test_invitations_of_format_1_open(start):
    for sample in (*(DATA / "formats" / "board-1").iterdir(),
                   *(DATA / "formats" / "invitations-1").iterdir()):
        Path(sample.name).write_bytes(sample.read_bytes())
    guest = Guest(start("--state", "."), "boards/" + sample.stem, {"secret": "1" * 32}, "127.0.0.1")
    assert guest.ask("GET", "/seat")["side"] == 0
