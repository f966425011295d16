"""Opening books: making, showing and playing from them, in our format and in Polyglot's."""

import collections
import struct
import subprocess
from pathlib import Path

import pytest

from conftest import DATA, ROOT, reference, refusal, run, run_json, write_config

GNUCHESS = "/usr/share/games/gnuchess/book.bin"
GAMES = """
[Opening "Sicilian"] [Variation "Open | Wide"] [ECO "B27"] 1. e4 c5 2. Nf3 d6 1-0
[Opening "Sicilian"] [Variation "Open | Wide"] [ECO "B27"] 1. e4 c5 2. Nf3 Nc6 1/2-1/2
[Opening "Open Game"] 1. e4 e5 0-1
[Event "?"] 1. d4 d5 1/2-1/2
[Event "?"] 1. f3 e5 0-1
[Event "?"] 1. Nf3 c5 2. e4 d6 0-1
"""


def show(book, *args):
    return run_json("book", "show", *args, "--book", book)


def weights(book, *args):
    return {entry["move"]: entry["weight"] for entry in show(book, *args)["moves"]}


def make(out, text=GAMES, *args):
    Path("games.pgn").write_text(text)
    return run_json("book", "make", "games.pgn", "--out", out, *args)


def rows_of(game):
    lines = (ROOT / "games" / game / "book.txt").read_text().splitlines()
    return [[field.strip() for field in line.split("|")]
            for line in lines if "|" in line and not line.startswith("#")]


def positions_after(lines):
    Path("lines.pgn").write_text("".join(f'[Event "?"]\n{line} *\n' for line in lines))
    return [" ".join(game["position"].split()[:4])
            for game in run_json("replay", "lines.pgn")["games"]]


@pytest.mark.parametrize("book", ["a.book", "a.bin"])
def test_moves_are_weighted_by_results_and_found_by_position(book):
    assert make(book)["games"] == 6
    assert weights(book) == {"e4": 3, "d4": 1}
    assert weights(book, "e4") == {"e5": 2, "c5": 1}
    assert weights(book, "Nf3", "c5", "e4") == {"d6": 2, "Nc6": 1}


def test_a_name_goes_to_the_last_position_that_its_games_share():
    make("a.book")
    assert show("a.book", "e4", "c5")["opening"] is None
    assert show("a.book", "e4", "c5", "Nf3", "a6")["opening"] == {
        "name": "Sicilian: Open / Wide", "code": "B27"}


def test_limits_on_length_and_rarity():
    make("a.book", GAMES, "--plies", 2, "--min-games", 2)
    assert weights("a.book") == {"e4": 3}
    assert weights("a.book", "e4") == {"c5": 1}
    assert weights("a.book", "e4", "c5") == {}


def test_a_game_without_a_result_is_a_repertoire():
    make("a.book", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) *")
    assert weights("a.book", "e4", "c5") == {"Nf3": 1, "c3": 1}


def test_the_computer_picks_by_weight_and_only_when_asked_in_a_batch():
    make("a.book")
    players = [{"name": "a", "type": "C1", "book": "a.book"}, {"name": "b", "type": "C1"}]
    config = write_config(game="chess", seed=1, players=players,
                          match={"games": 400, "adjudication": {"max_moves": 1}})
    run("match", config, "--out", "out")
    openers = collections.Counter(line.split()[1] for line in Path("out/games.pgn").open()
                                  if line.startswith("1. ") and line.split()[2] == "{book")
    assert sum(openers.values()) == 200 and set(openers) == {"e4", "d4"}
    assert 130 < openers["e4"] < 170


def test_live_games_use_the_default_book_and_name_the_opening():
    def first_move(player, seed):
        return run_json("play", "chess", player, "U", "--seed", seed)["moves"][0]
    assert len({first_move("C2", seed) for seed in range(12)}) > 1
    assert len({first_move("C2:book=none,variety=false", seed) for seed in range(3)}) == 1

    game = run("play", "chess", "U", "U", "--save", "a.pgn", stdin="e4\nc5\nh3\nresign\n")
    assert game.stdout.count("Opening: Sicilian Defense (B20)") == 1
    assert '[ECO "B20"]\n[Opening "Sicilian Defense"]' in Path("a.pgn").read_text()
    assert run_json("show", "checkers", "11-15", "23-18")["opening"]["name"] == "Cross"


def test_a_players_own_book_names_the_opening():
    Path("a.book").write_text("plyboard-book: 1\ngame: tictactoe\n1 | b2 a1 | The Corner\n")
    game = run_json("play", "tictactoe", "U", "C1:book=a.book", stdin="b2")
    assert game["moves"] == ["b2", "a1"] and game["opening"]["name"] == "The Corner"


@pytest.mark.parametrize("game", [["backgammon"], ["connect4", "--option", "width=8"],
                                  ["checkers", "--position", "B:W21-24:B9-12"]])
def test_any_game_has_books(game):
    played = run_json("play", game[0], "computer:nodes=3000", "random", *game[1:], "--seed", 4,
                      "--save", "a.txt")
    assert played["result"] == "1-0"
    run("book", "make", "a.txt", "--out", "a.book")
    run("play", game[0], "C0:book=a.book", "random", *game[1:], "--seed", 4, "--save", "b.txt")
    assert Path("b.txt").read_text().count("{book") >= 4
    assert "book for" in refusal("play", "chess", "C1:book=a.book")


def test_bad_games_are_left_out():
    done = run("book", "make", DATA / "typed" / "illegal-move-game-2-of-3.pgn", "--out", "a.book",
               status=2)
    assert ".pgn:20: " in done.stderr and "e4" in weights("a.book")


@pytest.mark.parametrize("text, cause", [
    ("plyboard-book: 1\ngame: chess\n1 | e4 e4\n", "a.book:3: 'e4' is not a legal move"),
    ("plyboard-book: 1\ngame: chess\nx | e4\n", "a.book:3: a weight"),
    ("plyboard-book: 1\ngame: chess\ne4 e5\n", "a.book:3: a row must read"),
    ("plyboard-book: 1\ngame: chess\noption: variant=chess960\n", "another 'variant'"),
    ("plyboard-book: 2\n", "format '2'"),
    ("1. e4 e5 2. d4 *", "no opening book"),
])
def test_a_bad_book_is_refused(text, cause):
    Path("a.book").write_text(text)
    assert cause in refusal("play", "chess", "C1:book=a.book")


def test_making_a_book_overwrites_nothing_else():
    make("a.book")
    assert "would be overwritten" in refusal("book", "make", "games.pgn", "--out", "games.pgn")
    assert "no Polyglot books" in refusal("book", "make", "default", "--game", "checkers",
                                          "--out", "a.bin")


def test_a_book_of_format_1_opens():
    book = DATA / "formats" / "book-1" / "chess.book"
    assert weights(book, "e4") == {"e5": 2, "c5": 1}
    assert show(book, "e4", "e5")["opening"]["name"] == "Open Game"


@pytest.mark.parametrize("fen, key, stored, token", [
    row.split("\t")[1:5] for row in (DATA / "typed" / "polyglot.tsv").read_text().splitlines()[1:]])
def test_polyglot_castling_and_promotion(fen, key, stored, token):
    book = DATA / "typed" / "castling.bin"
    assert [move["token"] for move in show(book, "--position", fen)["moves"]] == [token]
    Path("a.book").write_text(f"plyboard-book: 1\ngame: chess\nposition: {fen}\n1 | {stored}\n")
    run("book", "make", "a.book", "--out", "a.bin")
    written = Path("a.bin").read_bytes()
    assert written[:8].hex() == key and written[:10] in book.read_bytes()


def test_polyglot_itself_makes_the_same_book():
    # The last game leaves a capture en passant that a pin forbids, which the format still counts.
    games = ["e4 d5 e5 f5 Ke2 Kf7", "a4 b5 h4 b4 c4 bxc3 Ra3 e5", "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O O-O",
             "e4 a5 e5 Ra6 a3 Re6 b3 d5 c3 h6"]
    make("ours.bin", "".join(f'[Result "1/2-1/2"]\n\n1. {game} 1/2-1/2\n\n' for game in games))
    subprocess.run(["/usr/games/polyglot", "make-book", "-pgn", "games.pgn", "-bin", "theirs.bin",
                    "-min-game", "1"], check=True, capture_output=True)
    ours, theirs = (sorted(struct.iter_unpack(">QHHI", Path(name).read_bytes()))
                    for name in ("ours.bin", "theirs.bin"))
    assert ours == theirs


def test_gnuchess_book():
    entries = [entry for entry in struct.iter_unpack(">QHHI", Path(GNUCHESS).read_bytes())
               if entry[0] == 0x463b96181691fc9c and entry[2] > 0]
    assert sorted(weights(GNUCHESS).values()) == sorted(entry[2] for entry in entries) != []
    game = run("play", "chess", f"C1:book={GNUCHESS}", f"C1:book={GNUCHESS}", "--seed", 1)
    assert game.stdout.count("(book)") >= 4
    Path("cut.bin").write_bytes(Path(GNUCHESS).read_bytes()[:1001])
    assert "damaged" in refusal("play", "chess", "C1:book=cut.bin")


def test_the_engine_uses_a_book_when_told_to():
    make("a.book", "1. h4 1-0")
    setup = "setoption name OwnBook value true\nsetoption name Book File value a.book\n"
    assert run("engine", "chess", stdin=setup + "go depth 2\n").stdout == "bestmove h2h4\n"
    assert "h2h4" not in run("engine", "chess", stdin="go depth 2\n").stdout


@pytest.mark.parametrize("game, least", [("chess", 300), ("checkers", 30)])
def test_the_default_books_are_legal_and_name_each_position_once(game, least):
    run("book", "make", "default", "--game", game, "--out", "copy.book")
    assert weights("copy.book") == weights("default", "--game", game) != {}
    named = [row for row in rows_of(game) if len(row) > 2]
    assert len(named) >= least
    if game == "chess":
        assert len(set(positions_after(row[1] for row in named))) == len(named)


def test_the_default_chess_book_has_the_reference_names():
    table = [line.split("\t")
             for line in reference("chess/opening-names.tsv").read_text().splitlines()[1:]]
    names = dict(zip(positions_after(row[2] for row in table), (row[1::-1] for row in table)))
    ours = rows_of("chess")
    reached = positions_after(row[1] for row in ours)
    assert [(row, names.get(position)) for row, position in zip(ours, reached)
            if names.get(position) != row[2:]] == []


def test_the_default_checkers_book_has_the_reference_names():
    ballots = {row[1]: row[4] for row in (
        line.split("\t") for line in reference("checkers/ballots.tsv").read_text().splitlines())}
    ours = [row for row in rows_of("checkers") if len(row) > 2 and ballots.get(row[1], "-") != "-"]
    assert len(ours) >= 10 and all(ballots[row[1]] == row[2] for row in ours)
