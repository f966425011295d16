"""The HTTP API of `plyboard serve`, and its limits."""

import json
import signal
import socket
from pathlib import Path

import pytest
import websocket

from conftest import DATA, PATIENCE, refusal, run_json, wait_until
from serving import PERSON, STRONGEST, moves_of, next_event

# Out of the book, and with so much time that only a cancellation ends the search.
ENDLESS = {"players": [PERSON, STRONGEST], "clock": "1/100000",
           "position": "rnbqkbnr/1ppppppp/p7/8/8/P7/1PPPPPPP/RNBQKBNR w KQkq - 0 2"}


def test_it_listens_on_loopback_only_and_refuses_a_taken_port(server):
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()
                 if line.split()[3] == "0A" and line.split()[1].endswith(f":{server.port:04X}")]
    assert listening == [f"0100007F:{server.port:04X}"]
    assert f"port {server.port}: it is already in use" in refusal("serve", "--port", server.port)
    Path("file").write_text("")
    assert "cannot keep games" in refusal("serve", "--port", 0, "--state", "file/below")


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


def send_headers(server, length, expect="100-continue", host="127.0.0.1", version="1.1"):
    raw = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    raw.sendall(f"POST /api/boards HTTP/{version}\r\nHost: {host}\r\nExpect: {expect}\r\n"
                f"Content-Length: {length}\r\n\r\n".encode())
    return raw, raw.makefile("rb")


@pytest.mark.parametrize("expect", ["100-continue", "100-Continue"])
def test_a_client_that_expects_it_is_told_to_send_its_body(server, expect):
    body = b'{"game": "chess"}'
    raw, answer = send_headers(server, len(body), expect)
    assert [answer.readline(), answer.readline()] == [b"HTTP/1.1 100 Continue\r\n", b"\r\n"]
    raw.sendall(body)
    assert answer.readline() == b"HTTP/1.1 201 Created\r\n"


def test_a_body_that_would_be_refused_is_not_asked_for(server):
    assert send_headers(server, 2 << 20)[1].read().startswith(b"HTTP/1.1 413")
    assert send_headers(server, 2, host="example.org")[1].read().startswith(b"HTTP/1.1 403")
    raw, answer = send_headers(server, 2, version="1.0")
    raw.sendall(b"{}")
    assert answer.read().startswith(b"HTTP/1.1 400")


def test_a_slow_reader_gets_only_the_latest_events(server):
    board = server.board(record="1. e4 {%s} e5 *" % ("long " * 40000))
    slow = server.events(board, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)],
                         skip_utf8_validation=True)
    server.post(board + "/draw")
    server.post(board + "/draw", accept=False)
    for _ in range(150):  # each sends a board and a remark, and they soon fill the socket
        server.post(board + "/draw")
    brisk = server.events(board, skip_utf8_validation=True)
    for move in ("Nf3", "Nc6", "Bb5"):
        last = server.post(board + "/move", move=move)
        server.post(board + "/hint")
        next_event(brisk, "hint")
        server.post(board + "/analysis", ply=last["now"]["ply"])
        next_event(brisk, "analysis", lambda found: found["ply"] == last["now"]["ply"])
        server.post(board + "/analysis")
    server.post(board + "/close")
    events = {"board": [], "remark": [], "hint": [], "analysis": []}
    for event in map(json.loads, iter(lambda: receive(slow), None)):
        events[event["type"]].append(event[event["type"]])
    assert events["board"][-1] == last and len(events["board"]) < 75
    assert 32 <= len(events["remark"]) < 110
    assert [found["ply"] for found in events["hint"] + events["analysis"]] == [5, 5]


def receive(line):
    try:
        return line.recv()
    except websocket.WebSocketConnectionClosedException:
        return None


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


@pytest.mark.parametrize("way", ["undo", "resign", "pause", "close"])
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
    assert len(next_event(line, "analysis")["lines"]) == (5 if game == "backgammon" else 3)
    server.post(board + "/analysis")
    server.post(board + "/move", move=legal[0])
    for _ in range(9):  # far enough to leave any book
        server.post(board + "/move", move=server.get(board)["legal"][-1]["token"])
    server.post(board + "/resign")
    server.post(board + "/review")
    review = next_event(line, "board", lambda board: board["review"] and board["review"]["done"])
    assert all(abs(move["advantage"]) <= 1 for move in review["review"]["moves"])
    assert review["review"]["moves"]


def test_a_pause_stops_the_clocks_and_the_computer(server):
    board = server.board(**ENDLESS)
    server.post(board + "/move", move="h3")
    paused = server.post(board + "/pause")
    assert paused["paused"] and not paused["players"][1]["clock"]["running"]
    assert server.get(board) == paused
    undone = server.post(board + "/undo")
    assert undone["paused"] and (undone["moves"], undone["legal"]) == ([], [])
    assert "paused" in server.post(board + "/move", 409, move="h3")["error"]
    resumed = server.post(board + "/resume")
    assert not resumed["paused"] and resumed["legal"] and resumed["players"][0]["clock"]["running"]
    server.post(board + "/resign")
    assert "over" in server.post(board + "/pause", 409)["error"]


def test_undo_reopens_a_finished_game(server):
    board = server.board(record="1. f3 e5 2. g4 *", clock="600")
    assert server.post(board + "/move", move="Qh4#")["result"] == "0-1"
    reopened = server.post(board + "/undo")
    assert (len(reopened["moves"]), reopened["result"], reopened["reason"]) == (3, "*", "")
    assert reopened["players"][1]["clock"]["running"]
    assert b"Termination" not in server.send("GET", f"/api/{board}/record")[1]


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
    wait_until(lambda: server.threads() <= usual + 2)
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
