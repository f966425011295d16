"""The HTTP API of `plyboard serve`, and its limits."""

import http.client
import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
import websocket

from conftest import DATA, LAUNCHER, PATIENCE, TEST_PLUGINS, refusal, run_json, wait_until

PERSON = {"type": "human"}
STRONGEST = {"type": "computer", "level": 10}
# Out of the book, and with so much time that only a cancellation ends the search.
ENDLESS = {"players": [PERSON, STRONGEST], "clock": "1/100000",
           "position": "rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR w KQkq - 0 2"}


class Server:
    def __init__(self, *flags):
        self.process = subprocess.Popen(
            [LAUNCHER, "serve", "--port", "0", "--plugins", TEST_PLUGINS, *map(str, flags)],
            stdout=subprocess.PIPE, text=True, env={**os.environ, "XDG_STATE_HOME": os.getcwd()})
        self.url = self.process.stdout.readline().strip()
        self.port = int(self.url.rstrip("/").rsplit(":", 1)[1])

    def send(self, method, path, body=None, headers={}):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response, response.read()

    def get(self, path, status=200):
        response, body = self.send("GET", "/api/" + path)
        assert response.status == status, body
        return json.loads(body)

    def post(self, path, status=200, **body):
        response, answer = self.send("POST", "/api/" + path, json.dumps(body))
        assert response.status == status, answer
        return json.loads(answer)

    def board(self, game="chess", **settings):
        settings = {"game": game, "players": [PERSON, PERSON], **settings}
        return "boards/" + self.post("boards", 201, **settings)["id"]

    def events(self, board, **options):
        return websocket.create_connection(f"ws://127.0.0.1:{self.port}/api/{board}/events",
                                           PATIENCE, http_no_proxy=["127.0.0.1"], **options)

    def threads(self):
        return len(os.listdir(f"/proc/{self.process.pid}/task"))

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)


@pytest.fixture
def start():
    servers = []
    yield lambda *flags: servers.append(Server(*flags)) or servers[-1]
    for server in servers:
        assert server.process.poll() is not None or server.stop() == 0


@pytest.fixture
def server(start):
    return start()


def next_event(line, kind, wanted=lambda content: True):
    while True:
        event = json.loads(line.recv())
        if event["type"] == kind and wanted(event[kind]):
            return event[kind]


def moves_of(board):
    return [move["move"] for move in board["moves"]]


def test_it_listens_on_loopback_only_and_refuses_a_taken_port(server):
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()
                 if line.split()[3] == "0A" and line.split()[1].endswith(f":{server.port:04X}")]
    assert listening == [f"0100007F:{server.port:04X}"]
    assert f"port {server.port}: it is already in use" in refusal("serve", "--port", server.port)
    Path("file").write_text("")
    assert "cannot keep games" in refusal("serve", "--port", 0, "--state", "file/below")
    assert "no batch here" in refusal("serve", "--port", 0, "--results", ".")


@pytest.mark.parametrize("headers", [
    {"Host": "example.org"}, {"Host": "127.0.0.1.example.org"}, {"Host": "localhost:80@a.example"},
    {"Origin": "http://example.org"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}])
def test_a_foreign_host_or_origin_is_refused(server, headers):
    for method, path in (("GET", "/"), ("POST", "/api/boards")):
        response, body = server.send(method, path, '{"game": "chess"}', headers)
        assert response.status == 403 and next(iter(headers)) in json.loads(body)["error"]
    assert server.get("boards") == {"boards": []}


def test_a_foreign_page_gets_no_events(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.events(server.board(), origin="http://example.org")


def test_only_built_in_files_are_served(server):
    response, page = server.send("GET", "/")
    assert b"<title>Plyboard" in page
    assert "default-src 'self'" in response.getheader("Content-Security-Policy")
    Path("secret.pgn").write_text("1. e4 *")
    for path in ("/secret.pgn", "/../secret.pgn", "/%2e%2e/secret.pgn", "//etc/passwd",
                 "/api/boards/..%2f..%2fsecret", "/api/boards/../../secret/record"):
        assert server.send("GET", path)[0].status == 404, path


@pytest.mark.parametrize("body, cause", [
    ({"players": [{"type": "engine"}, PERSON]}, "human or computer"),
    ({"players": [{"type": "computer", "weights": "/etc/passwd"}, PERSON]}, "weights"),
    ({"players": [{"type": "computer", "threads": 200}, PERSON]}, "threads"),
    ({"players": ["file:path=/etc/passwd", PERSON]}, "keys with values"),
    ({"players": [{"type": "computer", "level": 11}, PERSON]}, "0 to 10"),
    ({"players": [PERSON]}, "exactly two"), ({"plugins": "/tmp"}, "plugins"),
    ({"game": "../chess.so"}, "unknown game"), ({"options": {"variant": "atomic"}}, "atomic"),
    ({"position": "8/8 w"}, "position: "), ({"clock": "soon"}, "soon"), ({"seed": -1}, "seed"),
    ({"record": "1. e4\ne4"}, "the record:2"), ({"record": ""}, "no game")])
def test_a_bad_board_is_refused_with_the_cause(server, body, cause):
    assert cause in server.post("boards", 400, **{"game": "chess", **body})["error"]
    assert server.get("boards") == {"boards": []}


def test_a_record_cannot_seat_a_program(server):
    record = '[WhitePlayer "engine:command=touch,args=ran"]\n\n1. e4 e5 %s'
    assert server.get(server.board(record=record % "*"))["players"][0]["type"] == "human"
    finished = server.board(record=record % "1-0")
    assert server.get(finished)["players"][0]["type"] is None
    server.post(finished + "/rematch", 409)
    server.post(finished + "/undo", 409)
    assert not Path("ran").exists()


def test_malformed_requests_get_clear_errors(server):
    for body, status, cause in (("{", 400, "at byte 2"), ("[]", 400, "object"),
                                ("[" * 100000, 400, "deeply"), (b'{"\xff": 1}', 400, "JSON"),
                                ('{"seed": 1e999}', 400, "too large"),
                                (" " * (2 << 20), 413, "1 MiB")):
        response, answer = server.send("POST", "/api/boards", body)
        assert response.status == status and cause in json.loads(answer)["error"]
    assert server.send("GET", "/", headers={"Cookie": "a" * 70000})[0].status == 431
    response, _ = server.send("PUT", "/api/boards")
    assert (response.status, response.getheader("Allow")) == (405, "GET, POST")
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(b"hello\r\n\r\n")
        assert b"not valid HTTP" in raw.makefile("rb").read()
    assert "--results" in server.get("batch", 404)["error"]


def test_moves_are_checked_and_are_never_commands(server):
    board = server.board()
    for move in ("e5", "resign", "save stolen.pgn", ""):
        server.post(board + "/move", 400, move=move)
    assert "changed" in server.post(board + "/move", 409, move="e4", ply=1)["error"]
    assert moves_of(server.post(board + "/move", move="e2e4", ply=0)) == ["e4"]
    assert server.get(board + "/plies/0")["last"] is None
    server.get(board + "/plies/2", 400)
    server.post(board + "/draw", 409, accept=True)
    server.post(board + "/review", 409)
    assert server.post(board + "/resign")["result"] == "1-0"
    assert "over" in server.post(board + "/move", 409, move="e5")["error"]
    assert not Path("stolen.pgn").exists()


def test_a_draw_can_be_offered_once_a_turn(server):
    board = server.board()
    line = server.events(board)
    assert server.post(board + "/draw")["draw_offered"]
    server.post(board + "/move", 409, move="e4")
    assert server.post(board + "/draw", accept=False)["legal"]
    assert not server.post(board + "/draw")["draw_offered"]
    assert [next_event(line, "remark") for _ in range(3)] == [
        "White offers a draw.", "Black declines the draw.",
        "A draw can be offered only once a turn."]
    assert not server.post(board + "/move", move="e4")["draw_offered"]


@pytest.mark.parametrize("way", ["undo", "resign", "close"])
def test_a_search_is_cancelled_and_frees_its_thread(start, way):
    server = start("--threads", 1)
    thinking = server.board(**ENDLESS)
    line = server.events(thinking)
    server.post(thinking + "/move", move="h3")
    next_event(line, "board", lambda board: board["players"][1]["clock"]["running"])
    queued = server.board("tictactoe", players=[STRONGEST, PERSON], clock="60")
    other = server.board()
    assert moves_of(server.post(other + "/move", move="e4")) == ["e4"]
    assert server.get(queued)["players"][0]["clock"] == {"seconds": 60, "running": False}
    server.post(f"{thinking}/{way}")
    wait_until(lambda: server.get(queued)["moves"])
    assert moves_of(server.get(thinking)) == ([] if way == "undo" else ["h3"])


@pytest.mark.parametrize("game", ["checkers", "backgammon", "hex", "kalah"])
def test_any_game_gets_hints_analysis_and_a_review(server, game):
    board = server.board(game, seed=1)
    line = server.events(board)
    legal = [move["token"] for move in server.post(board + "/hint")["legal"]]
    assert next_event(line, "hint")["lines"][0]["token"] in legal
    server.post(board + "/analysis", ply=server.get(board)["now"]["ply"])
    assert len(next_event(line, "analysis")["lines"]) == 3
    server.post(board + "/analysis")
    server.post(board + "/move", move=legal[0])
    server.post(board + "/move", move=server.get(board)["legal"][-1]["token"])
    server.post(board + "/resign")
    server.post(board + "/review")
    review = next_event(line, "board", lambda board: board["review"] and board["review"]["done"])
    assert all(abs(move["advantage"]) <= 1 for move in review["review"]["moves"])
    assert review["review"]["moves"] or game == "checkers", "only its moves may be in a book"


def test_a_person_can_run_out_of_time(server):
    board = server.board(clock="0.05")
    ended = next_event(server.events(board), "board", lambda board: board["result"] != "*")
    assert ended["reason"] == "Black wins: White ran out of time"


def test_open_boards_are_limited_and_none_is_lost(start):
    server = start("--boards", 2)
    boards = [server.board()]
    server.post(boards[0] + "/move", move="e4")
    usual = server.threads()
    boards += [server.board() for _ in range(8)]
    assert server.threads() <= usual + 2
    lines = [server.events(board) for board in boards[:2]]
    assert moves_of(next_event(lines[0], "board")) == ["e4"]
    assert "limit" in server.post("boards", 503, game="chess")["error"]
    assert server.send("DELETE", "/api/" + boards[1])[0].status == 200
    server.get(boards[1], 404)
    assert len(server.get("boards")["boards"]) == 8


def test_a_restart_keeps_players_clocks_options_and_dice(start):
    server = start()
    dice = server.board("backgammon", clock="600+5", players=[{**PERSON, "name": 'a "b"'}, PERSON])
    chess = server.board(options={"variant": "chess960", "notation": "shannon"})
    before = {board: server.post(board + "/move", move=server.get(board)["legal"][0]["token"])
              for board in (dice, chess)}
    server.stop(signal.SIGKILL)
    server = start()
    for board, earlier in before.items():
        now = server.get(board)
        assert (now["now"], now["legal"]) == (earlier["now"], earlier["legal"])
    players = server.get(dice)["players"]
    assert players[0]["name"] == 'a "b"' and players[before[dice]["moves"][1]["side"]]["clock"][
        "seconds"] > 600
    server.post(dice + "/undo")
    again = server.post(dice + "/move", move=before[dice]["moves"][1]["move"])
    assert again["now"] == before[dice]["now"]
    saved, = Path("plyboard/boards").glob("backgammon-*")
    assert run_json("replay", saved)["games"][0]["plies"] == 3


def test_a_pasted_game_goes_on_with_the_clock_that_was_asked_for(server):
    board = server.get(server.board(clock="300", players=[STRONGEST, PERSON], record=(
        '[White "first"]\n[TimeControl "5"]\n\n1. e4 {[%clk 0:00:02] best by test} *')))
    assert board["players"][0]["clock"]["seconds"] == 300 and board["legal"]
    assert "White was played earlier by first" in server.send(
        "GET", f"/api/boards/{board['id']}/record")[1].decode()


def test_a_saved_board_of_format_1_opens(start):
    sample, = (DATA / "formats" / "board-1").iterdir()
    Path(sample.name).write_bytes(sample.read_bytes())
    board = start("--state", ".").get("boards/" + sample.stem)
    assert [player["level"] for player in board["players"]] == [None, 3]
    assert len(board["moves"]) == 4 and board["players"][1]["clock"]["seconds"] > 290


@pytest.mark.parametrize("game", ["chess", "checkers", "backgammon", "othello", "connect4",
                                  "tictactoe", "hex"])
def test_the_editor_gives_back_the_position_of_a_view(server, game):
    board = server.board(game, seed=1)
    for _ in range(4):
        now = server.post(board + "/move", move=server.get(board)["legal"][-1]["token"])["now"]
    palette = server.post(f"games/{game}/palette")["pieces"]
    cells = [cell["piece"] and {"piece": palette.index(cell["piece"]), "count": cell["count"]}
             for cell in now["view"]["cells"]]
    edited = server.post(f"games/{game}/start", cells=cells, mover=now["mover"])
    assert (edited["view"]["cells"], edited["mover"]) == (now["view"]["cells"], now["mover"])
    assert "a list of" in server.post(f"games/{game}/start", 400, cells=[], mover=0)["error"]


def test_a_game_whose_text_hides_its_cells_has_no_editor(server):
    assert server.post("games/kalah/palette") == {"pieces": []}
