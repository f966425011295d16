"""Swiss and knockout tournaments."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from batches import config, games_written, play_batch, randoms, records, running, stored
from conftest import DATA, refusal, run, run_json, wait_until
from test_mpi import mpirun

QUICK = {"game": "connect4", "openings": {"random_plies": 2}}
FORMATS = pytest.mark.parametrize("format", ["swiss", "knockout"])


def perfect(*names):
    return [{"name": name, "type": "computer", "depth": 9, "hash": 1} for name in names]


def meetings(round):
    return ["".join(sorted(match["player"] + (match["opponent"] or ""))) for match in round]


def test_a_swiss_table_follows_from_the_records():
    result = play_batch(randoms(*"abcdefg"), format="swiss", rounds=5, games=1, **QUICK)
    assert result["games"] == result["scheduled"] == 15
    rounds = result["tournament"]["rounds"]
    assert meetings(rounds[0]) == ["ad", "be", "cf", "g"]
    assert len({meeting for round in rounds for meeting in meetings(round)}) == 20

    scored = [(round[-1]["player"], round[-1]["player"], 1) for round in rounds]
    sides = Counter()
    for tags, _ in records():
        white, black = tags["White"], tags["Black"]
        assert "".join(sorted(white + black)) in meetings(rounds[int(tags["Stage"]) - 1])
        score = {"1-0": 1, "0-1": 0}.get(tags["Result"], 0.5)
        scored += [(white, black, score), (black, white, 1 - score)]
        sides.update({white: 1, black: -1})
    assert max(map(abs, sides.values())) <= 2
    points = {name: sum(score for own, _, score in scored if own == name) for name in "abcdefg"}
    places = result["tournament"]["places"]
    for place in places:
        own = [(points[other], score) for name, other, score in scored if name == place["name"]]
        assert place["points"] == points[place["name"]]
        assert place["buchholz"] == sum(theirs for theirs, _ in own)
        assert place["sonneborn_berger"] == sum(theirs * score for theirs, score in own)
    order = [list(place.values())[1:] for place in places]
    assert order == sorted(order, reverse=True)
    assert result["tournament"]["winner"] == places[0]["name"]


def test_the_highest_seeds_of_a_knockout_get_the_byes_and_winners_go_on():
    result = play_batch(randoms(*"abcdef"), format="knockout", games=4, **QUICK)
    rounds = result["tournament"]["rounds"]
    assert meetings(rounds[0]) == ["a", "de", "b", "cf"]
    for round, later in zip(rounds, rounds[1:]):
        winners = [match["winner"] for match in round]
        assert meetings(later) == ["".join(sorted(two)) for two in zip(winners[::2], winners[1::2])]
    for match in (match for round in rounds for match in round if match["wins"] != match["losses"]):
        assert match["winner"] == match["player" if match["wins"] > match["losses"] else "opponent"]
    assert len(rounds) == 3 and result["tournament"]["winner"] == rounds[-1][0]["winner"]
    assert result["games"] == result["scheduled"] == len(records()) >= 20


@pytest.mark.parametrize("tiebreaks, games", [(0, 2), (2, 6)])
def test_a_match_that_stays_tied_goes_to_the_higher_seed(tiebreaks, games):
    result = play_batch(perfect(*"abc"), game="tictactoe", format="knockout", tiebreaks=tiebreaks)
    assert [round[-1]["draws"] for round in result["tournament"]["rounds"]] == [games, games]
    assert [place["name"] for place in result["tournament"]["places"]] == ["a", "b", "c"]
    assert "a, as the higher seed" in run("report", "out").stdout


@FORMATS
def test_concurrency_kills_and_ranks_change_nothing(format):
    players = [{"type": "computer", "nodes": nodes, "hash": 1} for nodes in range(100, 800, 100)]
    settings = {"players": players, "format": format, "games": 15, **QUICK}
    whole = play_batch(out="whole", **settings)
    config(**settings, concurrency=3)
    for reached in (10, 50):
        with running():
            wait_until(lambda: games_written() >= reached)
        assert run_json("report", "out")["games"] >= reached
    kept = stored("*")
    assert mpirun().returncode == 0
    assert set(kept) <= set(stored("*")) and records() == records("whole")
    assert run_json("report", "out") == whole


@FORMATS
def test_a_tournament_cut_off_in_any_round_is_reported_and_finished(format):
    whole = play_batch(randoms(*"abcdef"), out="whole", format=format, **QUICK)
    for games in (0, 1, whole["games"] // 2, whole["games"] - 1):
        shutil.copytree("whole", "out", dirs_exist_ok=True)
        with closing(sqlite3.connect("out/results.sqlite")) as store, store:
            store.execute("DELETE FROM games WHERE id >= ?", (games,))
        report = run_json("report", "out", "--html", "page.html")
        assert report["tournament"]["winner"] is None and report["games"] == games
        assert all(player["elo_error"] > 0 for player in report["players"])
        assert run_json("match", "batch.yaml", "--out", "out") == whole


def test_a_swiss_tournament_takes_more_rounds_but_no_more_players_or_games():
    settings = {"players": randoms(*"abcdef"), "format": "swiss", **QUICK}
    for rounds in (2, 5):
        result = play_batch(rounds=rounds, **settings)
    play_batch(out="whole", rounds=5, **settings)
    assert records() == records("whole") and len(result["pairings"]) == 15
    for flags, words in ((["--player", "random"], "players[7] was not set"),
                         (["--set", "match.games=4"], "match.games was '2'"),
                         (["--set", "match.rounds=4"], "5 rounds have been begun")):
        assert words in refusal("match", "batch.yaml", *flags, "--out", "out")


@pytest.mark.parametrize("format, heading", [("swiss", "Buchholz"), ("knockout", "Semi-finals")])
def test_the_terminal_and_the_page_show_it(format, heading):
    result = play_batch(randoms("<i>", *"bcd"), format=format, **QUICK)
    text = run("report", "out", "--html", "page.html").stdout
    assert heading in text and f"won by {result['tournament']['winner']}" in text
    page = Path("page.html").read_text()
    assert heading in page and "&lt;i&gt;" in page and "<i>" not in page
    assert ('aria-label="The bracket"' in page) == (format == "knockout")


@pytest.mark.parametrize("match, words", [
    ({"format": "swis"}, "swiss or knockout"),
    ({"format": "swiss", "sprt": {"elo0": 0, "elo1": 5}}, "swiss has no use for 'sprt'"),
    ({"format": "swiss", "rounds": 101}, "from 1 to 100"),
    ({"rounds": 10}, "'games' sets its length"),
    ({"format": "gauntlet", "seeds": 2, "games": 2}, "fewer than the players"),
])
def test_keys_that_do_not_fit_the_format(match, words):
    message = refusal("match", config(randoms(), **match), "--out", "out")
    assert words in message and "batch.yaml:" in message


@FORMATS
def test_a_stored_tournament_is_paired_as_it_was_and_a_missing_game_is_noticed(format):
    shutil.copytree(DATA / "formats" / f"store-2-{format}", "out")
    report = run_json("report", "out")
    assert report["games"] == report["scheduled"] and report["tournament"]["winner"]
    with closing(sqlite3.connect("out/results.sqlite")) as store, store:
        store.execute("DELETE FROM games WHERE id = 0")
    assert "does not follow from the results" in refusal("report", "out")
