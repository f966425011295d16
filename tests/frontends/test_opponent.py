"""The computer as an opponent: levels, variety, contempt, draws and endgame tables."""

import re
import shutil
from pathlib import Path

import pytest

from conftest import reference, refusal, run, run_json, write_config

QUIET = ["--position", "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1"]
KBNK = ["--position", "8/8/8/4k3/8/8/8/KBN5 w - - 0 1"]
TO_FOUR_MEN = ["--position", "8/8/3k4/8/3r4/2P1K3/8/n7 w - - 0 1"]


def replies(player, opponent, position=QUIET, seeds=12):
    return [run_json("play", "chess", opponent, player, *position, "--seed", seed)["moves"][0]
            for seed in range(seeds)]


def score_of(first, second, games):
    config = write_config(game="chess", seed=1, players=[first, second],
                          match={"games": games, "concurrency": 2, "openings": {"random_plies": 2}})
    pairing = run_json("match", config, "--out", first + second)["pairings"][0]
    return (pairing["wins"] + pairing["draws"] / 2) / games


def test_level_0_is_weak_but_throws_nothing_away():
    bait = ["--position", "3qk3/ppp2ppp/8/8/3R4/2P5/PP3PPP/4K3 b - - 0 1"]
    moves = replies("C0", "U", bait, 24)
    assert "Qxd4" not in moves and len(set(moves)) > 3
    assert score_of("C0", "random", 20) > 0.9 and score_of("C0", "C3", 20) < 0.3


def test_every_level_takes_a_mate_in_one():
    back_rank = ["--position", "6k1/5ppp/8/8/8/8/1q3PPP/R5K1 w - - 0 1"]
    for seed in range(8):
        assert run_json("play", "chess", "C0", "C0", *back_rank, "--seed", seed)["result"] == "1-0"


def test_variety_is_on_against_people_only():
    Path("none").write_text("")
    assert len(set(replies("C3", "U"))) > 1
    assert len(set(replies("C3:variety=false", "U", seeds=4))) == 1
    assert len(set(replies("C3", "file:path=none", seeds=4))) == 1
    assert len(set(replies("C3:variety=30", "file:path=none"))) > 1


def test_with_dice_variety_is_only_on_when_asked_for():
    close_call = ["--position", "4HPwATDgc/ABMA b 62"]

    def plays(player):
        return {run_json("play", "backgammon", "U", player, *close_call, "--seed", seed)["moves"][0]
                for seed in range(12)}
    assert len(plays("C1:book=none")) == 1 < len(plays("C1:book=none,variety=true"))


def test_variety_gives_up_no_more_than_it_is_allowed():
    free_queen = ["--position", "3rk3/8/8/8/3Q4/8/6PP/6K1 b - - 0 1"]
    assert set(replies("C2:variety=100", "U", free_queen)) == {"Rxd4"}
    assert "true or false" in refusal("play", "chess", "U", "C2:variety=much")


@pytest.mark.parametrize("contempt, result", [(-500, "1/2-1/2"), (500, "*")])
def test_contempt_decides_whether_to_take_a_draw(contempt, result):
    last_pawn = ["--position", "4k3/6pp/8/8/8/8/6PP/4K3 b - - 99 80"]
    computer = f"C3:contempt={contempt}"
    assert run_json("play", "chess", "U", computer, *last_pawn)["result"] == result
    assert run_json("play", "chess", "U", computer, stdin="draw")["result"] == result


@pytest.mark.parametrize("position", [
    "1B6/7K/1k6/8/5N2/8/8/8 w - -", "2k5/B7/8/8/8/5K2/8/N7 w - -",
    "kbn5/8/8/8/4K3/8/8/8 b - -", "k1bn4/8/8/8/4K3/8/8/8 b - -"])
def test_bishop_and_knight_mate_within_33_moves_with_hardly_any_search(position):
    defender = f"computer:depth=2,tablebases={reference('chess/syzygy')}"
    players = ["computer:nodes=1", defender][::1 if " w " in position else -1]
    game = run_json("play", "chess", *players, "--position", position)
    assert game["reason"] == "checkmate" and len(game["moves"]) <= 65


def test_the_tables_win_at_the_root_and_are_seen_in_search():
    tables = reference("chess/syzygy")
    player = f"computer:depth=1,tablebases={tables}"
    assert run_json("play", "chess", player, player, *KBNK)["reason"] == "checkmate"
    analysis = ["analyze", "chess", *TO_FOUR_MEN, "--depth", 3]
    assert run_json(*analysis, "--tablebases", tables)["score"] == 0 != run_json(*analysis)["score"]
    answer = run("engine", "chess", stdin=f"setoption name SyzygyPath value {tables}\n"
                 f"position fen {KBNK[1]}\ngo depth 2\n").stdout
    assert "score cp 20000" in answer


def test_the_tables_adjudicate():
    config = write_config(game="chess", position=KBNK[1], players=["random", "random"], match={
        "games": 2, "adjudication": {"tablebases": str(reference("chess/syzygy"))}})
    run("match", config, "--out", "out")
    assert Path("out/games.pgn").read_text().count("Black is lost by the endgame tables") == 2


@pytest.mark.parametrize("fault", ["absent", "empty", "damaged"])
def test_a_bad_folder_is_named_and_the_tables_in_the_others_are_used(fault):
    for folder in ("empty", "damaged"):
        Path(folder).mkdir()
    shutil.copyfile(__file__, "damaged/KBNvK.rtbw")
    path = f"{fault}:{reference('chess/syzygy')}"
    answer = run("engine", "chess", stdin=f"setoption name SyzygyPath value {path}\n"
                 f"position fen {KBNK[1]}\ngo depth 2\n").stdout
    assert "score cp 20000" in answer and re.search(f"^info string .*'{fault}", answer, re.M)
    done = run("analyze", "chess", *KBNK, "--depth", 1, "--tablebases", path)
    assert "+200.00" in done.stdout and f"'{fault}" in done.stderr
    done = run("play", "chess", f"C1:tablebases={path}", "U", *KBNK)
    assert "+200.00" in done.stdout and f"'{fault}" in done.stderr
    config = write_config(game="chess", position=KBNK[1], players=["random", "random"],
                          match={"games": 1, "adjudication": {"tablebases": path}})
    assert f"'{fault}" in run("match", config, "--out", "out").stderr
    assert "by the endgame tables" in Path("out/games.pgn").read_text()


def test_results_and_distances_may_have_a_folder_each():
    for kind in ("rtbw", "rtbz"):
        Path(kind).mkdir()
        Path(kind, f"._KBNvK.{kind}").write_text("what macOS leaves beside a copy")
        for table in reference("chess/syzygy").glob(f"*.{kind}"):
            Path(kind, table.name).symlink_to(table)
    done = run("analyze", "chess", *KBNK, "--depth", 1, "--tablebases", "rtbz:rtbw")
    assert "+200.00" in done.stdout and done.stderr == ""


@pytest.mark.parametrize("position", [
    KBNK[1], "8/8/8/8/8/2k5/1r6/1R2K3 b - - 0 1", "8/8/8/4k3/8/8/4PK2/8 w - - 0 1",
    "8/8/8/8/3k4/8/1r1Q4/6K1 b - - 0 1"])
def test_inside_the_tables_every_line_asked_for_comes_with_its_own_result(position):
    def analysis(text, lines=1):
        return run_json("analyze", "chess", "--position", text, "--depth", 1, "--lines", lines,
                        "--tablebases", reference("chess/syzygy"))

    def sign(score):
        return (score > 0) - (score < 0)
    after = {move["move"]: move["position"]
             for move in run_json("show", "chess", "--position", position)["legal"]}
    results = {move: -sign(analysis(text)["score"]) for move, text in after.items()}
    for count in (2, 3, 100):
        lines = analysis(position, count)["lines"]
        assert len({line["move"] for line in lines}) == len(lines) == min(count, len(after))
        assert [sign(line["score"]) for line in lines] == [results[line["move"]] for line in lines]
        assert [sign(line["score"]) for line in lines] == sorted(results.values())[::-1][:count]
        assert lines[0]["move"] == analysis(position)["move"]


def test_multipv_and_searchmoves_hold_inside_the_tables():
    def last_lines(commands):
        said = run("engine", "chess", stdin=(
            f"setoption name SyzygyPath value {reference('chess/syzygy')}\n"
            f"position fen 8/8/8/4k3/8/8/8/KR6 w - - 0 1\n{commands}\n")).stdout
        assert "error" not in said, said
        return said.splitlines()[-4:-1]
    lines = last_lines("setoption name MultiPV value 3\ngo depth 4")
    assert [line.split(" nodes")[0] for line in lines] == [
        f"info depth 4 multipv {rank} score cp 20000" for rank in (1, 2, 3)]
    assert "score cp 20000" in last_lines("go depth 2 searchmoves a1a2")[-1]


def test_bad_tables_are_refused():
    Path("tables").mkdir()
    assert "holds no Syzygy tables" in refusal("play", "chess", "C1:tablebases=tables")
    assert "cannot read the tables" in refusal("analyze", "chess", "--tablebases", "absent")
    assert "holds no endgame tables" in refusal("analyze", "checkers", "--tablebases", "tables")
    shutil.copyfile(__file__, "tables/KQvK.rtbw")
    assert "damaged" in refusal("analyze", "chess", "--tablebases", "tables")
