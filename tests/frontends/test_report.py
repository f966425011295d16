"""Reports as text, CSV and HTML, where names must stay text."""

import csv
from html.parser import HTMLParser
from pathlib import Path

from batches import assert_pgn_extract_reads, play_batch, randoms, stored
from conftest import refusal, run, run_json

NAMES = ["<script>alert(1)</script>", "=1+1", "x\"] {, ü\\", "'); DROP TABLE games; --"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.texts.append(data)


def test_names_stay_text_everywhere():
    played = play_batch(randoms(*NAMES), games=2)
    assert run_json("report", "out", "--html", "page.html", "--csv", "table.csv") == played
    assert [player["name"] for player in played["players"]] == NAMES and len(stored("id")) == 12
    assert_pgn_extract_reads("out/games.pgn", 12)

    rows = {row["name"]: row for row in csv.DictReader(open("table.csv", newline=""))}
    assert set(rows) == {NAMES[0], "'=1+1", NAMES[2], NAMES[3]}
    assert int(rows[NAMES[2]]["draws"]) == played["players"][2]["draws"]

    page = Page(Path("page.html").read_text())
    assert set(NAMES) <= set(page.texts) and {"Crosstable", "Ratings"} <= set(page.texts)
    assert "script" not in page.tags and not page.attributes & {"src", "href"}
    assert page.tags.count("circle") == 4


def test_the_page_draws_an_sprts_path():
    play_batch(randoms(), game="tictactoe", games=40, sprt={"elo0": 0, "elo1": 5})
    text = run("report", "out", "--html", "page.html").stdout
    assert "SPRT [0, 5] logistic: no verdict after 20 pairs" in text
    points = Path("page.html").read_text().split('points="')[1].split('"')[0]
    assert len(points.split()) == 21


def test_a_round_robin_has_a_crosstable():
    pairing = play_batch(randoms(*"abc"), game="tictactoe", games=10)["pairings"][0]
    text = run("report", "out").stdout
    assert "{wins}-{draws}-{losses}".format(**pairing) in text
    assert "{losses}-{draws}-{wins}".format(**pairing) in text


def test_a_folder_without_a_batch_is_refused():
    assert "no batch here" in refusal("report", "nowhere")
    assert not Path("nowhere").exists()
