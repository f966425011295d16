"""The Python package as pip installs it, into fresh environments outside the checkout."""

import json
import os
import shutil
import zipfile

import pytest

from conftest import ROOT, cached_below, call, clone_into

TOOLS = next((folder for folder in (ROOT / "build/python-tools", ROOT / "build/conda")
              if folder.exists()), None)
pytestmark = pytest.mark.skipif(TOOLS is None, reason="conda-forge's build tools are missing")
# The build tools and NumPy come from the environment of the tools, so no registry is needed.
OFFLINE = ["--no-build-isolation", "--no-index",
           "--config-settings=cmake.define.PLYBOARD_WERROR=ON"]
STRANGER = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def fresh_environment(folder):
    call(TOOLS / "bin/python", "-m", "venv", "--system-site-packages", "--without-pip", folder)
    return folder / "bin"


def use(programs, folder):
    def output_of(program, *args):
        return call(programs / program, *args, cwd=folder,
                    env={**STRANGER, "XDG_CACHE_HOME": str(folder)}).stdout

    assert output_of("python", "-c", "import plyboard; game = plyboard.game('chess');"
                     "print(game.start().features().sum(), plyboard.match({'game': 'go', 'players':"
                     "['random'] * 2, 'match': {'games': 2}}, out='a')['games'])") == "88.0 2\n"
    output_of("plyboard", "new", "mine", "--language", "python")
    assert json.loads(output_of("plyboard", "check", "mine", "--games", 3, "--plugins",
                                "mine/mine.py", "--json"))["passed"]
    return output_of


def test_from_the_checkout_and_from_its_wheel(tmp_path):
    cached = clone_into(tmp_path / "clone")
    programs = fresh_environment(tmp_path / "first")
    call(programs / "python", "-m", "pip", "install", *OFFLINE, ".", cwd=tmp_path / "clone",
         env=cached)
    call(programs / "python", "-m", "pip", "wheel", *OFFLINE, "--no-deps", "-w", tmp_path, ".",
         cwd=tmp_path / "clone", env=cached)
    shutil.rmtree(tmp_path / "clone")
    use(programs, tmp_path / "first")

    [wheel] = tmp_path.glob("plyboard-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"plyboard/py.typed", "plyboard/_core.pyi",
            "plyboard/lib/plyboard/x86-64-v3/chess.so"} <= set(names)
    assert any(name.endswith("licenses/NOTICES") for name in names)
    programs = fresh_environment(tmp_path / "second")
    call(programs / "python", "-m", "pip", "install", "--no-index", wheel)
    output_of = use(programs, tmp_path / "second")
    output_of("plyboard", "new", "compiled")
    assert "compiled" in output_of("python", "-c", "import plyboard as ply;"
                                   "ply.load('compiled/compiled.cpp'); print(ply.games())")


def test_from_a_git_url(tmp_path):
    # pip clones into a folder of its own choosing, which the compiler cache must take for its base.
    cached = {**cached_below(tmp_path), "TMPDIR": str(tmp_path)}
    programs = fresh_environment(tmp_path / "third")
    call(programs / "python", "-m", "pip", "install", *OFFLINE, "git+" + ROOT.as_uri(), env=cached)
    use(programs, tmp_path / "third")
