"""The settings of a game or a player that is written in Python."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """A setting that users give by name. The type of its default decides what they may give:
    a whole number or a number from `min` to `max`, true or false, one of `choices`, or any text."""

    name: str
    default: bool | int | float | str
    help: str = ""
    min: int = 0
    max: int = 1_000_000_000
    choices: Sequence[str] = ()
