"""The manual page and the shells' completions, in the programs that read them."""

import os
import re
import shutil
from pathlib import Path

import pytest

from conftest import LAUNCHER, run


def in_program(name, *args, **options):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    path = f"{LAUNCHER.parent}:{os.environ['PATH']}"
    return run(*args, launcher=name, env={**os.environ, "PATH": path, "HOME": os.getcwd()},
               **options)


def test_the_manual_has_every_command_and_flag():
    done = in_program("groff", "-man", "-Tascii", "-ww", "-P-cbou", "-rLL=200n",
                      stdin=run("manual").stdout)
    assert done.stderr == ""
    commands = re.findall(r"^  ([a-z][a-z-]+)  ", run("--help").stdout, re.M)
    assert {"play", "check-engine", "manual"} <= set(commands)
    for command in commands:
        assert f"\n   {command}" in done.stdout
        for flag in re.findall(r"^ +(--[a-z-]+)", run(command, "--help").stdout, re.M):
            assert flag in done.stdout


COMPLETIONS = [("pl", {"play"}), ("play che", {"chess", "checkers"}),
               ("analyze chess --mov", {"--movetime"}), ("new a --kind p", {"player"})]


@pytest.mark.parametrize("typed, offered", COMPLETIONS)
def test_bash(typed, offered):
    script = (f"COMP_WORDS=(plyboard {typed}); COMP_CWORD={len(typed.split())}; "
              'source <(plyboard completions bash); _plyboard; echo "${COMPREPLY[@]}"')
    assert set(in_program("bash", "-c", script).stdout.split()) == offered


@pytest.mark.parametrize("typed, offered", COMPLETIONS)
def test_fish(typed, offered):
    done = in_program("fish", "--no-config", "-c",
                      f"plyboard completions fish | source; complete -C 'plyboard {typed}'")
    assert {line.split("\t")[0] for line in done.stdout.splitlines()} == offered


@pytest.mark.parametrize("typed, whole", [("pla", "play"), ("play ches", "chess"),
                                          ("analyze chess --mov", "--movetime"),
                                          ("new a --kind p", "player")])
def test_zsh(typed, whole):
    Path("_plyboard").write_text(run("completions", "zsh").stdout)
    # Only an interactive shell completes. This one writes out the line instead of running it.
    Path(".zshrc").write_text("fpath=($PWD $fpath); autoload compinit; compinit -u\n"
                              "keep() { print $BUFFER >line; exit }; zle -N keep; bindkey ^T keep")
    in_program("zsh", "-fc", "zmodload zsh/zpty; zpty shell zsh -i; "
               f"zpty -w -n shell $'plyboard {typed}\\t\\C-t'; zpty -r shell; true")
    assert Path("line").read_text().split()[-1] == whole
