"""How an error in an author's code is put into words."""

import inspect
import os
import reprlib
import sys
import traceback
from types import TracebackType
from typing import Any

from ._install import PACKAGE

# Set in the launcher, where nothing else would show the author a traceback.
shows_tracebacks = False
_shown: set[str] = set()


def _is_ours(file: str) -> bool:
    return os.path.dirname(os.path.abspath(file)) == str(PACKAGE)


def _printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def traceback_text(error: BaseException, trace: TracebackType | None) -> str:
    """From the author's first frame on."""
    while trace is not None and _is_ours(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    return _printable("".join(traceback.format_exception(type(error), error, trace)))


def summarise(error: BaseException, trace: TracebackType | None) -> str:
    """One line, with the author's innermost file and line."""
    frames = [frame for frame in traceback.extract_tb(trace) if not _is_ours(frame.filename)]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    cause = " ".join("".join(traceback.format_exception_only(type(error), error)).split())
    # A batch or a check may meet one mistake thousands of times.
    if shows_tracebacks and own and place not in _shown:
        _shown.add(place)
        print(traceback_text(error, trace), end="", file=sys.stderr, flush=True)
    return _printable(place + cause)


def _named_with_place(function: Any) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    place = f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
    return f"{place}{getattr(function, '__qualname__', 'the function')}()"


def wrong_result(function: Any, result: object, wanted: str) -> str:
    return f"{_named_with_place(function)} must give {wanted}, not {reprlib.repr(result)}"


def changed_answer(function: Any, position: str) -> str:
    return (f"{_named_with_place(function)} gave two answers for the position {position!r}; rules "
            "may depend only on the position, so roll dice with chance_to_move()")
