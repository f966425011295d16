"""`--plugins FILE.cpp`, with the real compiler. Builds are slow, so each test makes few."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from batches import config, randoms
from conftest import DATA, LAUNCHER, refusal, run, run_json, wait_until
from serving import moves_of, next_event

PILE = (DATA / "pile.cpp").read_text()
WITH_HEADER = PILE.replace("constexpr unsigned most = 3;", '#include "the $most #1.hpp"')


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("CXX", raising=False)


def set_most(folder: str, most: int) -> None:
    """As an editor does that writes a new file and renames it over the old one."""
    Path("draft").write_text(f"constexpr unsigned most = {most};\n")
    os.replace("draft", Path(folder, "the $most #1.hpp"))


@pytest.fixture
def counting_compiler(monkeypatch):
    """It notes its calls, and does not optimise, which is most of a build's time."""
    Path("counting").write_text('#!/bin/sh\necho "$@" >>calls\nexec c++ "$@" -O0\n')
    Path("counting").chmod(0o755)
    monkeypatch.setenv("CXX", "./counting -g0")


def test_a_source_is_compiled_once_for_each_content(counting_compiler):
    Path("my game").mkdir()
    Path("my game/pile.cpp").write_text(WITH_HEADER)
    plugin = ["--plugins", "my game/pile.cpp"]

    def first_moves(_: int = 0) -> int:
        return run_json("perft", "pile", 1, *plugin)["nodes"]

    def builds() -> int:
        return Path("calls").read_text().count(" -c ")

    set_most("my game", 3)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(first_moves, range(3))) == [3] * 3
    assert builds() == 1
    set_most("my game", 2)
    assert (first_moves(), builds()) == (2, 2)
    set_most("my game", 3)
    assert (first_moves(), builds()) == (3, 2)

    assert run_json("check", "pile", *plugin)["passed"]
    for games in (2, 4):  # and the second run resumes the first
        batch = config(randoms(), game="pile", games=games)
        assert run_json("match", batch, "--out", "out", *plugin)["games"] == games
    assert builds() == 2


@pytest.mark.parametrize("text, cause", [
    ("\nint broken = ;\n", "bad.cpp:2:14: error: "),
    ('#include "gone.hpp"\n', "gone.hpp"),
    ("int f();\nint g = f();\n", "undefined reference"),
    ("int fine = 1;\n", "bad.cpp compiles, but it is not a plugin")])
def test_a_source_that_cannot_be_built_says_why(text, cause):
    Path("bad.cpp").write_text(text)
    said = run("list", "--plugins", "bad.cpp", status=2).stderr
    assert cause in said and said.endswith("plyboard: error: bad.cpp: it cannot be built\n")
    assert not list(Path("cache").rglob("*.so"))


@pytest.mark.parametrize("command", [["list"], ["serve", "--port", 0, "--state", "boards"]])
def test_what_a_build_lacks_is_named(command):
    def lacking(**variables: str) -> str:
        return refusal(*command, "--plugins", "a.cpp", env={**os.environ, **variables})

    assert "there is no file 'a.cpp'" in lacking()
    Path("a.cpp").write_text("")
    assert "a.cpp: there is no C++ compiler on PATH" in lacking(PATH="")
    assert "the compiler 'gone++', which CXX names, is missing" in lacking(CXX="gone++")
    assert "cannot keep compiled plugins in" in lacking(XDG_CACHE_HOME=str(Path("a.cpp").resolve()))
    Path("bin").mkdir()
    assert "the SDK's headers and libraries are missing" in refusal(
        *command, "--plugins", "a.cpp", launcher=shutil.copy(LAUNCHER, "bin"))
    assert "is not a folder, or a .so, .cpp or .py file" in refusal(*command, "--plugins", "a.txt")


def test_the_server_follows_a_source_through_its_edits(start, counting_compiler):
    Path("pile.cpp").write_text('#include "the $most #1.hpp"\n')
    server = start("--plugins", "pile.cpp")

    def errors() -> str:
        return server.get("sources")["sources"][0]["errors"]

    def await_reload(number: int) -> None:
        wait_until(lambda: server.get("sources")["reloads"] == number)
        assert errors() == ""

    assert "most #1.hpp" in errors() and "unknown game" in server.post("boards", 400, game="pile")[
        "error"]
    set_most(".", 3)
    wait_until(lambda: "not a plugin" in errors())
    Path("pile.cpp").write_text(WITH_HEADER)
    await_reload(1)
    modest, greedy, other = server.board("pile"), server.board("pile"), server.board()
    server.post(modest + "/move", move="t1")
    server.post(greedy + "/move", move="t3")
    line, untouched = server.events(modest), server.get(other)

    wait_until(lambda: list(Path("cache").rglob("*.hpp.gch")))  # which the next builds use
    set_most(".", 2)
    next_event(line, "board", lambda board: len(board["legal"]) == 2)
    await_reload(2)
    assert moves_of(server.post(modest + "/move", move="t2")) == ["t1", "t2"]
    held = server.get(greedy)
    assert "t3" in held["reason"] and (moves_of(held), held["legal"]) == (["t3"], [])
    assert server.get(other) == untouched

    Path("the $most #1.hpp").write_text("#error not yet\n")
    wait_until(lambda: "not yet" in errors())
    assert len(server.get(server.board("pile"))["legal"]) == 2, "the last good rules stay"

    set_most(".", 3)
    await_reload(3)
    assert moves_of(server.post(greedy + "/move", move="t3")) == ["t3", "t3"]


def test_with_watch_it_takes_up_a_plugin_that_is_added(start):
    Path("more").mkdir()
    run("new", "latecomer")
    run("list", "--plugins", "latecomer/latecomer.cpp",
        env={**os.environ, "XDG_CACHE_HOME": str(Path("cache").resolve())})
    server = start("--plugins", "more", "--watch")
    board = server.board()
    assert server.get("sources") == {"sources": [], "reloads": 0, "watching": True}
    next(Path("cache").rglob("*.so")).rename("more/latecomer.so")
    wait_until(lambda: server.get("sources")["reloads"] == 1)
    assert server.get(server.board("latecomer"))["legal"]
    assert moves_of(server.post(board + "/move", move="e4")) == ["e4"]
