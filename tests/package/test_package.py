"""An installed Plyboard, used as a stranger without the source tree would use it."""

import json
import os
import re

import pytest

from conftest import ROOT, call, clone_into


def build_plugin(project):
    call("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror",
         cwd=project)
    call("cmake", "--build", "build", cwd=project)
    assert "100% tests passed" in call("ctest", "--test-dir", "build", "--output-on-failure",
                                       cwd=project).stdout


@pytest.mark.parametrize("way, kind", [("tarball", "game"), ("deb", "player"),
                                       ("install", "searcher")])
def test_it_plays_runs_a_batch_and_builds_a_plugin(installs, way, kind, tmp_path):
    launcher = installs[way] / "bin" / "plyboard"
    assert "(1-0)" in call(launcher, "play", "chess", "C3", "random", "--seed", 1).stdout
    config = installs[way] / "share" / "doc" / "plyboard" / "configs" / "chess-levels.yaml"
    batch = call(launcher, "match", config, "--out", tmp_path / "results", "--json")
    assert json.loads(batch.stdout)["games"] == 40

    call(launcher, "new", "my-own", "--kind", kind, cwd=tmp_path)
    compiled = call(launcher, "list", "--plugins", "my-own/my-own.cpp", cwd=tmp_path,
                    env={**os.environ, "XDG_CACHE_HOME": str(tmp_path)})
    assert "my-own" in compiled.stdout
    build_plugin(tmp_path / "my-own")
    listed = json.loads(call(launcher, "list", "--json", "--plugins", "my-own/build",
                             cwd=tmp_path).stdout)
    assert "my-own" in [plugin["name"] for plugin in listed[kind + "s"]]


@pytest.mark.parametrize("way", ["install", "tarball", "deb"])
def test_it_has_a_manual_completions_and_notices(installs, way):
    share = installs[way] / "share"
    assert ".TH PLYBOARD" in (share / "man/man6/plyboard.6").read_text()
    for script in ("bash-completion/completions/plyboard", "zsh/site-functions/_plyboard",
                   "fish/vendor_completions.d/plyboard.fish"):
        assert "movetime" in (share / script).read_text()
    assert "Apache License" in (share / "doc/plyboard/NOTICES").read_text()


def test_a_project_can_fetch_it(tmp_path):
    cached = clone_into(tmp_path / "project" / "plyboard")
    project = tmp_path / "project"
    (project / "mine.cpp").write_text((ROOT / "frontends/templates/game.cpp").read_text())
    (project / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.25)
        project(mine LANGUAGES CXX)
        include(FetchContent)
        FetchContent_Declare(plyboard SOURCE_DIR ${CMAKE_SOURCE_DIR}/plyboard)
        FetchContent_MakeAvailable(plyboard)
        plyboard_add_plugin(mine mine.cpp)
        enable_testing()
        add_test(NAME rules COMMAND plyboard::launcher check my_name --plugins $<TARGET_FILE:mine>)
        """)
    call("cmake", "-B", "build", "-G", "Ninja", cwd=project, env=cached)
    assert "CMAKE_BUILD_TYPE:STRING=\n" in (project / "build/CMakeCache.txt").read_text()
    assert "/bin/plyboard" in (project / "build/CTestTestfile.cmake").read_text()
    # No cache has this build's objects, so it compiles only what is particular to it.
    call("cmake", "--build", "build", "--target", "mine", cwd=project, env=cached)
    assert "passed" in call(ROOT / "build/release/bin/plyboard", "check", "my_name", "--plugins",
                            "build/mine.so", cwd=project).stdout


def test_the_tutorials_code_builds_is_othello_and_takes_in_its_network(installs, tmp_path):
    launcher = installs["deb"] / "bin" / "plyboard"
    call(launcher, "new", "reversi", cwd=tmp_path)
    blocks = re.findall(r"```cpp\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text(), re.S)
    (tmp_path / "reversi" / "reversi.cpp").write_text("\n".join(blocks))
    build_plugin(tmp_path / "reversi")
    counted = call(launcher, "perft", "reversi", 6, "--json", "--plugins", "reversi/build",
                   cwd=tmp_path)
    assert json.loads(counted.stdout)["nodes"] == 8200

    project = tmp_path / "reversi"
    (project / "train.yaml").write_text("game: reversi\ntrain: {games: 20, generations: 1}")
    call(launcher, "train", "train.yaml", "--out", "run", "--plugins", "build", cwd=project)
    call("cp", "run/generation-1/weights", "network.bin", cwd=project)
    call("sed", "-i", "s/reversi.cpp/& network.bin/", "CMakeLists.txt", cwd=project)
    call("cmake", "--build", "build", cwd=project)
    shown = call(launcher, "analyze", "reversi", "--depth", 1, "--explain", "--json", "--plugins",
                 "build", cwd=project)
    assert json.loads(shown.stdout)["evaluation"]["network"]


def test_it_picks_tuned_code_only_where_that_can_run(installs):
    named = installs["portable"]  # the packages have the same code, without its symbols
    for file in [named / "bin" / "plyboard", *(named / "lib" / "plyboard").glob("*.so")]:
        code = call("objdump", "--disassemble", "--no-show-raw-insn", file).stdout
        for function in code.split("\n\n"):
            name = function.partition("\n")[0]
            # Highway's builds for wider vectors are chosen at run time, which is tried below.
            if "6N_AVX" not in name:
                assert not re.search(r"%[yz]mm|\t(popcnt|blsr|shlx) ", function), (file, name)

    prefix = installs["tarball"]

    def bench(*emulator, **environment):
        done = call(*emulator, prefix / "bin" / "plyboard", "bench", "chess", "--depth", 4,
                    "--json", "--log-level", "debug", env={**os.environ, **environment})
        return json.loads(done.stdout)["nodes"], "x86-64-v3/chess.so" in done.stderr

    has_v3 = "x86-64-v3 (supported" in call("/lib64/ld-linux-x86-64.so.2", "--help").stdout
    nodes, tuned = bench()
    assert tuned == has_v3
    assert bench(PLYBOARD_BASELINE="1") == (nodes, False)
    # The C library itself cannot run where only the first set of BMI is missing.
    for old_processor in ("qemu64", "Westmere", "Haswell,-bmi1,-bmi2", "Haswell,-f16c"):
        assert bench("qemu-x86_64", "-cpu", old_processor) == (nodes, False)
