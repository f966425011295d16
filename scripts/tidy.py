"""Runs clang-tidy on every file of a finished build, but not again on one that has passed with the
same command, headers and checks. Usage: tidy.py BUILD_FOLDER [PART_OF_A_PATH]"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "plyboard-tidy"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest_of(file: Path) -> bytes:
    """The same in any checkout, though a unity file names its sources by their full paths."""
    return hashlib.sha256(file.read_bytes().replace(bytes(ROOT), b"")).digest()


def inputs_by_source(build: Path) -> dict[Path, list[Path]]:
    """Ninja lists each object's source first, and then its headers."""
    inputs = {}
    for block in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        files = [Path(os.path.normpath(build / line.strip()))
                 for line in block.splitlines() if line.startswith(" ")]
        if files:
            inputs[files[0]] = files
    return inputs


def check(build: Path, source: Path, command: str, inputs: list[Path]) -> bool:
    key = hashlib.sha256(command.replace(str(ROOT), "").encode())
    configs = [folder / ".clang-tidy" for folder in source.parents]
    for file in inputs + [config for config in configs if config.exists()]:
        key.update(digest_of(file))
    mark = PASSED / key.hexdigest()
    if mark.exists():
        return True
    done = subprocess.run([TIDY, "-p", build, "--quiet", source], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    wanted = sys.argv[2] if len(sys.argv) > 2 else ""
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of(TIDY, "--version")
    inputs = inputs_by_source(build)
    commands = {Path(entry["file"]): version + entry["command"]
                for entry in json.loads((build / "compile_commands.json").read_text())
                if wanted in entry["file"]}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda file: check(build, file, commands[file], inputs[file]),
                               commands))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
