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


@pytest.fixture(scope="session")
def installs(tmp_path_factory):
    """The prefixes of each way to install, with the clone and its build gone."""
    top = tmp_path_factory.mktemp("package")
    clone = top / "clone"
    build = clone / "build" / "release"
    call("git", "clone", ROOT.as_uri(), clone)
    # With the same flags as the checkout's own build, the compiler cache has most of it.
    cached = {**os.environ, "CCACHE_BASEDIR": str(clone), "CCACHE_NOHASHDIR": "1"}
    call("cmake", "--preset", "release", "-DPLYBOARD_WERROR=ON", cwd=clone, env=cached)
    assert "(1-0)" in call(clone / "scripts" / "run", "play", "chess", "C3", "random", "--seed", 1,
                           cwd=top).stdout
    call("cmake", "--install", build, "--prefix", top / "before", env=cached)
    call("cpack", cwd=build, env=cached)

    shutil.move(top / "before", top / "moved since")
    (top / "tarball").mkdir()
    call("tar", "-xf", *build.glob("plyboard-*.tar.gz"), "--strip-components=1",
         cwd=top / "tarball")
    deb = next(build.glob("plyboard_*.deb"))
    assert "libyaml-cpp" in call("dpkg-deb", "--field", deb, "Depends").stdout
    call("dpkg-deb", "--extract", deb, top / "deb")
    shutil.rmtree(clone)
    return {"install": top / "moved since", "tarball": top / "tarball", "deb": top / "deb" / "usr"}
