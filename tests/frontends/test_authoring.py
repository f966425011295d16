"""What a game's author meets: the compiler's words for a mistake, and the docs' examples."""

import re
import subprocess
from pathlib import Path

import pytest

from conftest import BUILD, ROOT, run, run_json


def compiler_errors(source):
    Path("game.cpp").write_text(source)
    return subprocess.run(["g++", "-std=c++20", "-fsyntax-only", "-I", BUILD / "include",
                           "game.cpp"], capture_output=True, text=True).stderr


def blocks_of(page):
    return re.findall(r"```cpp\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def test_a_missing_or_mistyped_member_is_explained():
    source = (ROOT / "tests" / "plugins" / "plain_pawns" / "plain_pawns.cpp").read_text()
    source = source.replace("std::uint64_t hash() const", "std::uint64_t hsah() const")
    source = source.replace("text() const {", "text() const;\n  double evaluate() const;\n"
                            "  bool in_check();\n  std::string unused() const {")
    source = source.replace("class PlainPawns {",
                            "class PlainPawns : public ply::WithAbilities<ply::ability::Margin> {")
    errors = compiler_errors(source)
    assert "A game needs the public member: std::uint64_t hash() const" in errors
    assert "must be public and read: int evaluate() const" in errors
    assert "must be public and read: bool in_check() const" in errors
    assert "ability::Margin needs the public member: ply::PerSide<double> scores() const" in errors


def test_the_tutorial_plays_as_the_shipped_othello():
    Path("reversi.cpp").write_text("\n".join(blocks_of("tutorial.md")))
    game = run_json("play", "othello", "random", "random", "--seed", 1)
    own = "--plugins", "reversi.cpp"
    expected = run_json("perft", "othello", 7)["nodes"]
    assert run_json("perft", "reversi", 7, *own)["nodes"] == expected
    end = run_json("show", "reversi", *game["moves"], *own)
    assert (end["position"], end["margin"]) == (game["position"], game["margin"])


def test_the_first_game_plays_from_one_file():
    game, other_ending = blocks_of("first-game.md")
    Path("clobber.cpp").write_text(game.replace("};", other_ending + "};"))
    plugins = ["--plugins", "clobber.cpp"]
    assert run_json("perft", "clobber", 1, *plugins)["nodes"] == 49
    assert run_json("check", "clobber", "--games", 5, *plugins)["passed"]
    assert run_json("play", "clobber", "C1", "random", *plugins)["reason"] == "no move is left"


@pytest.mark.parametrize("page", ["board-kit.md", "abilities.md", "reference.md", "plugins.md"])
def test_examples_are_taken_from_code_that_is_built(page):
    sources = " ".join(word for folder in ("games", "players", "framework", "tests/plugins")
                       for file in (ROOT / folder).rglob("*.cpp")
                       for word in file.read_text().split())
    # Those two are whole members, written for the page.
    examples = [block for block in blocks_of(page) if '"discs"' not in block]
    assert [block for block in examples if " ".join(block.split()) not in sources] == []
    assert examples


def test_the_docs_give_the_present_versions_of_the_abi_and_of_networks():
    formats = (ROOT / "docs" / "formats.md").read_text()
    manifest = (BUILD / "include" / "plyboard" / "detail" / "manifest.hpp").read_text()
    network = (ROOT / "games" / "chess" / "network.bin").read_bytes()
    assert f"| plugin ABI | {re.search(r'abi_version = ([0-9]+)', manifest)[1]} |" in formats
    assert f"| network | {network.split()[1].decode()} |" in formats


def test_every_link_between_the_docs_leads_somewhere():
    pages = {page.resolve(): page.read_text()
             for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
    anchors = {page: {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")
                      for heading in re.findall(r"^#+ (.*)", text, re.M)} | {""}
               for page, text in pages.items()}
    links = [((page.parent / file).resolve() if file else page, anchor)
             for page, text in pages.items()
             for file, anchor in re.findall(r"\]\(([\w/.-]+\.md)?(?:#([\w-]+))?\)", text)]
    assert links and [link for link in links if link[1] not in anchors.get(link[0], [])] == []


@pytest.mark.parametrize("line", ["#include <plyboard/detail/value.hpp>", "int value;",
                                  '#include "../../framework/base/log.hpp"',
                                  "ply::detail::Value value;"])
def test_the_build_keeps_shipped_plugins_to_the_public_headers(line):
    Path("game.cpp").write_text(f"#include <plyboard/game.hpp>\n{line}\n")
    done = subprocess.run(["cmake", f"-DFOLDER={Path.cwd()}", "-P",
                           ROOT / "cmake" / "public_headers_only.cmake"], capture_output=True)
    assert (done.returncode == 0) == (line == "int value;")


HOPPER = """#include <plyboard/board.hpp>
inline constexpr ply::Equipment pegs{.steps = {"Jump", "Jump again, or pass"}};
struct Hopper : ply::BoardGame<Hopper, ply::Grid<7, 1>, pegs> {
  explicit Hopper(const ply::Options& options) : slip(options.text("slip")) {}
  void set_up() { place(0, first, cells("a1")), place(0, second, cells("b1 d1 f1")); }
  void moves(ply::MoveList& list) const {
    add_jumps(list, turn_goes_on() ? Cells::of(last_cell()) : own(), ply::orthogonal, enemy());
    if (turn_goes_on()) list.add(ply::pass_move);
  }
  void play(ply::Move move) {
    apply(move);
    clear(jumped(move));
    if (slip == "kind") place(3, first, empty());
    if (slip == "counter") set_counter(0, 1);
    if (slip == "step") go_on(2);
    (move != ply::pass_move && enemy()) || slip == "endless" ? go_on(1) : end_turn();
  }
  std::string slip;
};
PLYBOARD_GAME(Hopper, .name = "hopper", .options = {{.name = "slip", .fallback = ""}})
"""


def test_multiple_jumps_and_the_slips_that_the_kit_names():
    Path("hopper.cpp").write_text(HOPPER)
    command = ["show", "hopper", "--plugins", "hopper.cpp"]
    assert {entry["move"]: entry["position"] for entry in run_json(*command)["legal"]} == {
        "a1-c1/pass": "..wb.b. b", "a1-c1-e1/pass": "....wb. b", "a1-c1-e1-g1": "......w b"}
    for slip, words in [("kind", "kind of piece 3"), ("counter", "counter 0"), ("step", "step 2"),
                        ("endless", "100 steps")]:
        assert words in run(*command, "--option", f"slip={slip}", status=1).stderr


def test_a_file_given_as_a_game_is_sent_to_plugins():
    assert "give it with --plugins" in run("show", "mine.cpp", status=2).stderr
