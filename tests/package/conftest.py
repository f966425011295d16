"""Builds Plyboard from a clone of this repository's last commit, and packages it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def cached_below(folder):
    # pip's build would call the same compiler g++, and the cache goes by its name.
    return {"CXX": "c++", **os.environ, "CCACHE_BASEDIR": str(folder), "CCACHE_NOHASHDIR": "1"}


def clone_into(folder):
    """Returns the environment in which the compiler cache has most of its build, given the same
    flags as the checkout's own and a build folder that is as deep."""
    call("git", "clone", ROOT.as_uri(), folder)
    return cached_below(folder)


@pytest.fixture(scope="session")
def installs(tmp_path_factory):
    """The prefixes of each way to install, with the clone and its build gone."""
    top = tmp_path_factory.mktemp("package")
    clone = top / "clone"
    build = clone / "build" / "release"
    cached = clone_into(clone)
    call("cmake", "--preset", "release", "-DPLYBOARD_WERROR=ON", cwd=clone, env=cached)
    first = call(clone / "scripts" / "run", "play", "chess", "C3", "random", "--seed", 1, cwd=top)
    assert "(1-0)" in first.stdout and "Building Plyboard: 100%" in first.stderr
    assert not (build / "lib" / "plyboard" / "go.so").exists(), "only what it needs is built"
    assert "amazons" in call(clone / "scripts" / "run", "list", cwd=top).stdout
    steps = (build / ".ninja_log").read_text()
    call("cmake", "--install", build, "--prefix", top / "before", env=cached)
    assert (build / ".ninja_log").read_text() == steps, "installing compiles nothing"
    call("cpack", cwd=build, env=cached)
    for component in ("common", "portable"):
        call("cmake", "--install", build, "--prefix", top / "portable", "--component", component)

    shutil.move(top / "before", top / "moved since")
    (top / "tarball").mkdir()
    call("tar", "-xf", *build.glob("plyboard-*.tar.gz"), "--strip-components=1",
         cwd=top / "tarball")
    deb = next(build.glob("plyboard_*.deb"))
    assert "libyaml-cpp" in call("dpkg-deb", "--field", deb, "Depends").stdout
    call("dpkg-deb", "--extract", deb, top / "deb")
    shutil.rmtree(clone)
    return {"install": top / "moved since", "portable": top / "portable",
            "tarball": top / "tarball", "deb": top / "deb" / "usr"}
