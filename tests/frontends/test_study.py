"""Studying records through the HTTP API: trees, edits, reviews and files of many games."""

import json
import signal
from pathlib import Path

import pytest

from conftest import DATA, run_json
from serving import PERSON, moves_of, next_event

ANNOTATED = (DATA / "faults" / "annotated.pgn").read_text()
BLUNDER = "1. e4 e5 2. Qh5 Nc6 3. Bc4 {Beware.} Nf6 4. Qxf7# 1-0"


def download(server, board):
    return server.send("GET", f"/api/{board}/record")[1].decode()


def movetext(server, board):
    return " ".join(download(server, board).split("\n\n")[1].split())


def node(board, *at):
    nodes, index = board["tree"]["nodes"], 0
    for move in at:
        index, = [number for number, one in enumerate(nodes)
                  if one.get("parent") == index and one["move"] == move]
    return nodes[index]


def upload(server, game, name, contents, status=201):
    response, body = server.send("POST", f"/api/games/{game}/files", contents,
                                 {"File-Name": name.encode()})
    assert response.status == status, body
    return json.loads(body)


def review(server, board):
    line = server.events(board)
    server.post(board + "/review")
    return next_event(line, "board", lambda now: now["review"] and now["review"]["done"])


def test_the_whole_tree_is_shown(server):
    board = server.get(server.board(record=ANNOTATED, number=1))
    opening = ("e4", "e5", "Nf3", "d6", "d4")
    assert node(board)["comment"] == "Played in the last round."
    assert node(board, "e4")["clock"] == 600 and node(board, "e4")["opinion"]["score"] == "+0.20"
    assert node(board, *opening, "Bg4")["marks"] == [6]
    assert node(board, *opening, "exd4", "Nxd4", "Nf6")["comment"] == "with a solid game"
    assert node(board, *opening, "exd4", "Nxd4", "g6", "Nc3")["number"] == 5
    assert node(board, *opening, "Bg4", "dxe5", "dxe5")["after"] == "a pawn falls."
    last = board["tree"]["nodes"][board["tree"]["end"]]
    assert (last["move"], last["shapes"], last["comment"]) == (
        "Qb3", ["Gb3b7"], "Two threats, and White wins")


def test_nobody_moves_in_a_study(server):
    board = server.board(record=ANNOTATED, number=2, study=True,
                         players=[PERSON, {"type": "computer"}])
    for command in ("pause", "resign", "undo", "hint", "rematch"):
        server.post(f"{board}/{command}", 409)
    assert "study" in server.post(board + "/move", 409, move="Nf6")["error"]
    shown = server.get(board)
    assert (shown["study"], len(shown["moves"])) == (True, 7)
    assert [player["name"] for player in shown["players"]] == ["Player C", "Player D"]


def test_edits_are_saved_and_can_be_undone(start):
    server = start()
    board = server.board(record="1. e4 {Best.} e5 2. Nf3 1-0")
    assert server.post(board + "/edits/play", at=["e4"], move="c7c5")["edited"]["at"] == [
        "e4", "c5"]
    server.post(board + "/edits/annotate", at=["e4", "c5"], comment='Sharp } "=1', marks=[5, 13])
    server.post(board + "/edits/play", at=["e4", "e5", "Nf3"], move="Nc6")
    edited = movetext(server, board)
    assert edited == '1. e4 {Best.} 1... e5 (1... c5 $5 $13 ; Sharp } "=1 ) 2. Nf3 (2. Nf3 Nc6) 1-0'

    promoted = server.post(board + "/edits/promote", at=["e4", "c5"])
    assert (moves_of(promoted), promoted["result"], promoted["study"]) == (["e4", "c5"], "*", True)
    assert node(promoted, "e4", "e5", "Nf3")["comment"] == "Result 1-0"
    assert moves_of(server.post(board + "/edits/delete", at=["e4", "c5"])) == [
        "e4", "e5", "Nf3", "Nc6"]
    server.post(board + "/edits/undo")
    server.post(board + "/edits/undo")
    assert movetext(server, board) == edited
    server.post(board + "/edits/redo")
    assert server.post(board + "/edits/undo")["edits"] == {
        "allowed": True, "undo": True, "redo": True}

    before = server.get(board)["tree"]
    server.stop(signal.SIGKILL)
    assert start().get(board)["tree"] == before


@pytest.mark.parametrize("action, body, cause", [
    ("play", {"at": ["e4"], "move": "e4"}, "e4"), ("play", {"at": ["d4"], "move": "d5"}, "no move"),
    ("play", {"at": "e4", "move": "e5"}, "a list"), ("play", {"at": []}, "'move'"),
    ("promote", {"at": ["e4"]}, "already"), ("delete", {"at": []}, "start"),
    ("annotate", {"at": ["e4"], "marks": [256]}, "255"),
    ("annotate", {"at": ["e4"], "colour": 1}, "colour")])
def test_a_bad_edit_changes_nothing(server, action, body, cause):
    board = server.board(record="1. e4 e5 1-0")
    assert cause in server.post(f"{board}/edits/{action}", 400, **body)["error"]
    assert movetext(server, board) == "1. e4 e5 1-0"


@pytest.mark.parametrize("game", ["checkers", "backgammon", "go", "amazons", "morris", "kalah"])
def test_any_game_can_be_studied(server, game):
    board = server.board(game, study=True)
    at = []
    for choice in (0, 0, 0, 0, -1):
        at = at[:-1] if choice else at
        position = server.post(board + "/position", at=at)
        move = None if position["by_chance"] else position["choices"][choice]
        steps = [move["token"]] if move else []
        while move and move.get("turn", "") is None:
            move = server.post(board + "/steps", at=at, steps=steps)["steps"][0]
            steps.append(move["token"])
        played = server.post(board + "/edits/play", at=at,
                             move=move and move.get("turn", move["token"]))
        at = played["edited"]["at"]
    assert len(played["moves"]) == 4 and len(played["tree"]["nodes"]) == 6
    server.post(board + "/edits/annotate", at=at, comment="a note")
    again = server.board(game, record=download(server, board), study=True)
    assert server.get(again)["tree"] == server.get(board)["tree"]


def test_a_game_in_play_takes_notes_but_keeps_its_moves(server):
    board = server.board(record="1. e4 e5 *")
    server.post(board + "/edits/play", at=["e4"], move="c5")
    for action, body in (("promote", {"at": ["e4", "c5"]}), ("delete", {"at": ["e4"]}),
                         ("play", {"at": ["e4", "e5"], "move": "d4"})):
        assert "being played" in server.post(f"{board}/edits/{action}", 400, **body)["error"]
    server.post(board + "/move", move="Nf3")
    assert movetext(server, board) == "1. e4 e5 (1... c5) 2. Nf3 *"
    timed = server.board(record="1. e4 e5 *", clock="600")
    assert "pause" in server.post(timed + "/edits/annotate", 409, at=[], comment="x")["error"]
    held = server.post(timed + "/pause")["players"][0]["clock"]["seconds"]
    edited = server.post(timed + "/edits/annotate", at=[], comment="x")
    assert edited["paused"] and edited["players"][0]["clock"]["seconds"] == held < 600


@pytest.mark.parametrize("text", [
    "One.\nTwo } lines.", "1.5s was all I had", "+0.5/20 says an engine", "book moves end here",
    "White wins a pawn", "White wins: the queen is trapped"])
def test_a_comment_is_shown_as_it_was_typed(server, text):
    board = server.board(record="1. e4 {[%clk 0:01:00]} 1-0")
    edited = server.post(board + "/edits/annotate", at=["e4"], comment=text)
    assert edited["reason"] == "White wins"
    assert node(edited, "e4") == {"parent": 0, "move": "e4", "side": 0, "number": 1, "clock": 60,
                                  "comment": text}


def test_sgf_markup_is_drawn_and_outlasts_a_comment(server):
    board = server.board("go", study=True,
                         record="(;GM[1]SZ[9];B[ee]C[A or B]LB[cc:A][gg:B]TR[ee];W[cc])")
    marked = node(server.post(board + "/edits/annotate", at=["e5"], comment="Mine"), "e5")
    assert (marked["comment"], marked["shapes"]) == ("Mine", ["Bc7:A", "Bg3:B", "Be5"])
    assert "LB[cc:A][gg:B]TR[ee]" in download(server, board)


def test_redo_brings_back_a_result(server):
    board = server.board(record="1. e4 e5 *")
    server.post(board + "/resign")
    assert server.post(board + "/undo")["result"] == "*"
    assert server.post(board + "/redo")["reason"] == "Black wins: White resigned"


def test_earlier_boards_are_listed_a_page_at_a_time(server):
    boards = {server.board("tictactoe", study=True) for _ in range(32)}
    pages = [server.get(f"boards?skip={skip}")["boards"] for skip in (0, 30)]
    assert {"boards/" + one["id"] for page in pages for one in page} == boards


def test_undo_keeps_notes_and_has_a_redo(server):
    board = server.board(record="1. e4 e5 2. Nf3 {Develops.} Nc6 (2... d6) *")
    whole = movetext(server, board)
    server.post(board + "/redo", 409)
    server.post(board + "/undo")
    assert server.post(board + "/undo")["can_redo"]
    assert movetext(server, board) == "1. e4 e5 (1... e5 2. Nf3 {Develops.} 2... Nc6 (2... d6)) *"
    server.post(board + "/redo")
    assert not server.post(board + "/redo")["can_redo"] and movetext(server, board) == whole

    server.post(board + "/undo")
    server.post(board + "/undo")
    assert not server.post(board + "/move", move="Nf3")["can_redo"]
    server.post(board + "/move", move="Nf6")
    assert movetext(server, board) == "1. e4 e5 2. Nf3 {Develops.} 2... Nf6 (2... Nc6) (2... d6) *"
    for _ in range(4):
        server.post(board + "/undo")
    assert "Develops." in download(server, board)


def test_a_review_is_kept_with_the_authors_notes(start):
    server = start()
    board = server.board(record=BLUNDER)
    reviewed = review(server, board)
    figures = reviewed["review"]
    assert figures["accuracy"][0] > figures["accuracy"][1] and len(figures["scores"]) == 7
    assert [one["score"] for one in figures["scores"][-2:]] == ["+M1", "1-0"]
    assert node(reviewed, "e4", "e5", "Qh5", "Nc6", "Bc4")["comment"] == "Beware."
    text = movetext(server, board)
    assert "Nf6 $4 {Blunder (-M1)." in text and "[%eval #1]" in text
    at = ["e4", "e5", "Qh5", "Nc6", "Bc4"]
    assert server.post(board + "/judge", at=at, move="a6")["judgement"] == "blunder"
    assert server.post(board + "/judge", at=at, move="g6")["judgement"] == "sound"

    pasted = server.board(record=download(server, board))
    server.stop(signal.SIGKILL)
    server = start()
    for kept in (server.get(board)["review"], server.get(pasted)["review"]):
        assert (kept["scores"], kept["accuracy"]) == (figures["scores"], figures["accuracy"])
        assert [move["judgement"] for move in kept["moves"]] == [
            move["judgement"] for move in figures["moves"]]
    assert server.post(board + "/edits/delete", at=at)["review"]["moves"] != figures["moves"]


def test_replay_gives_the_same_figures_for_one_game(server):
    Path("games.pgn").write_text(ANNOTATED + "\n" + BLUNDER)
    game, = run_json("replay", "games.pgn", "--number", 3, "--review")["games"]
    figures = review(server, server.board(record=BLUNDER))["review"]
    assert game["accuracy"] == pytest.approx(figures["accuracy"], abs=10)
    assert [one["ply"] for one in game["scores"]] == list(range(1, 8))
    assert [(one["mate"], one["advantage"]) for one in game["scores"][-2:]] == [(1, 1), (None, 1)]


def test_a_file_of_20_mb_offers_all_its_games(start):
    server = start()
    text = (ANNOTATED + "\n") * 27_000 + '[White "Zoë"]\n\n' + BLUNDER
    assert len(text) > 20_000_000
    file = upload(server, "chess", "Zoë's club.pgn", text.encode("windows-1252"))
    assert len(file["games"]) == 54_001 and file["games"][-1]["players"] == ["Zoë", "?"]
    board = server.board(file=file["id"], number=2, study=True)
    server.post(board + "/edits/annotate", at=["e4"], comment="Mine.")
    assert server.board(file=file["id"], number=2, study=True) == board
    assert node(server.get(board), "e4")["comment"] == "Mine."
    assert server.get("files")["files"] == [
        {"id": file["id"], "game": "chess", "name": "Zoë's club.pgn"}]
    assert server.send("DELETE", "/api/files/" + file["id"])[0].status == 200
    assert server.get(board)["study"]


def test_a_bad_file_is_refused_by_its_name(server):
    assert "empty.pgn: there is no game" in upload(server, "chess", "empty.pgn", b"", 400)["error"]
    assert server.get("files") == {"files": []}
    file = upload(server, "chess", "two.pgn", "1. e4 *\n\n1. e5 *".encode("utf-16"))
    for number, cause in ((2, "two.pgn:3"), (3, "no game 3 among 2")):
        assert cause in server.post("boards", 400, game="chess", file=file["id"],
                                    number=number)["error"]
    server.post("boards", 404, game="chess", file="../..")


def test_a_saved_game_goes_on_as_it_was(server):
    first = server.board(clock="600+5", players=[{**PERSON, "name": "C5"},
                                                 {**PERSON, "name": "Other"}])
    left = server.post(first + "/move", move="e4")["players"][0]["clock"]["seconds"]
    record = download(server, first)
    form = server.post("games/chess/start", record=record)
    assert [(one["name"], one["type"]) for one in form["players"]] == [
        ("C5", "human"), ("Other", "human")]
    assert (form["clocks"][0]["seconds"], form["clocks"][0]["increment"]) == (600, 5)
    players = server.post("boards", 201, game="chess", record=record)["players"]
    assert [one["name"] for one in players] == ["C5", "Other"]
    assert players[0]["clock"]["seconds"] == pytest.approx(left, abs=0.1)


def test_a_finished_game_keeps_its_clocks(server):
    board = server.board(clock="0.05")
    next_event(server.events(board), "board", lambda now: now["result"] != "*")
    server.post(board + "/close")
    assert [one["clock"]["seconds"] for one in server.get(board)["players"]] == [0, 0.05]


def test_each_tab_has_its_own_analysis(server):
    board = server.board(record=BLUNDER)
    lines = {tab: server.events(board, query="?tab=" + tab) for tab in ("one", "other")}
    server.post(board + "/analysis", tab="one", at=["e4"])
    server.post(board + "/analysis", tab="other", at=["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6"])
    assert next_event(lines["other"], "analysis")["ply"] == 6
    assert [next_event(lines["one"], "analysis")["ply"] for _ in range(2)] == [1, 1]


def test_a_mate_is_counted_in_moves_in_chess(server):
    board = server.board(position="7k/8/5K2/8/8/8/8/R7 w - - 0 1")
    line = server.events(board)
    server.post(board + "/hint")
    assert next_event(line, "hint")["lines"][0]["score"] == "+M2"


@pytest.mark.parametrize("game, position, move, edited", [
    ("chess", "r3k2r/8/8/8/8/8/P7/R3K2R w Kq - 3 9", ("a2", "a3"),
     "r3k2r/8/8/8/8/P7/8/R3K2R w Kq - 3 9"),
    ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1", ("h1", "h2"),
     "r3k2r/8/8/8/8/8/7R/R3K3 w q - 0 1"),
    ("chess", "4k3/8/8/8/8/8/7R/4K3 w - - 0 1", ("h2", "h1"), "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
    ("backgammon", "4HPwATDgc/ABMA w 31", ("24", "23"), " w 31")])
def test_an_edit_keeps_what_the_cells_do_not_show(server, game, position, move, edited):
    palette = server.post(f"games/{game}/palette")["pieces"]
    view = server.post(f"games/{game}/start", position=position)["view"]
    cells = {index if not cell["name"] else cell["name"]:
             cell["piece"] and {"piece": palette.index(cell["piece"]), "count": cell["count"]}
             for index, cell in enumerate(view["cells"])}
    cells[move[0]], cells[move[1]] = None, cells[move[0]]
    assert server.post(f"games/{game}/start", position=position, cells=list(cells.values()),
                       mover=0)["position"].endswith(edited)
