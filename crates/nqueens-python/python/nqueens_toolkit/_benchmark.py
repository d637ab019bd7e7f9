"""A benchmark for language models: a puzzle's prompt, and a reply's score."""

from collections.abc import Mapping
from typing import Any

from . import _native
from ._arguments import Seconds, wrong_type
from ._puzzle import Puzzle
from ._read import as_json, encoded, grader


def prompt(puzzle: Puzzle, *, one_based: bool = False) -> str:
    """The rules, the puzzle, and how to answer. It allows "no solution" unless the puzzle has a known `solution`.

    >>> prompt(Puzzle(8, placed=[(0, 3)])).splitlines()[2]
    'These queens are already on the board, and must stay: (0, 3).'
    """
    if not isinstance(puzzle, Puzzle):
        raise wrong_type("puzzle", "a Puzzle", puzzle)
    return _native.prompt(puzzle._clues, bool(one_based), puzzle.solution is None)


def score(
    reply: object,
    puzzle: Puzzle | int | str | Mapping[str, Any],
    *,
    last: bool = False,
    timeout: Seconds | None = None,
) -> float:
    """1.0 if a reply solves the puzzle, or rightly says "no solution", and else 0.0. No reply makes it raise or warn.

    The reply is a text, a board, or a list of chat messages, whose last one counts. The puzzle may also be a size,
    or its text or its record. `last` takes the last board of a reply that marks no answer.

    >>> score("Not [0, 1, 2, 3]. <answer>[1, 3, 0, 2]</answer>", Puzzle(4, placed=[(0, 1)]))
    1.0
    >>> score("no solution", 4), score("no solution", 3), score(None, 4)
    (0.0, 1.0, 0.0)
    """
    clues, size = None, None
    if isinstance(puzzle, Puzzle):
        clues = puzzle._clues
    elif isinstance(puzzle, str | Mapping):
        clues = _only_puzzle(puzzle if isinstance(puzzle, str) else as_json(puzzle))
    elif puzzle is None:
        raise wrong_type("puzzle", "a Puzzle, a size, a text or a record", puzzle)
    else:
        size = puzzle
    options = grader(size=size, last=last, timeout=timeout)
    try:
        text = _text(reply)
    except Exception:  # noqa: BLE001 - a reply may be any object
        return 0.0
    return float(_native.score(text, clues, options))


def _only_puzzle(text: str) -> _native.Puzzle:
    found, _ = _native.read(encoded(text), True, grader())
    if len(found) != 1 or isinstance(found[0][0], bytes):
        raise ValueError(f"a reply is scored on one puzzle, and this text has {len(found)}")
    return found[0][0]


def _text(reply: object) -> str:
    message = reply[-1] if isinstance(reply, list) and reply else reply
    if isinstance(message, Mapping) and "content" in message:
        reply = message["content"] if message.get("role", "assistant") == "assistant" else ""
    if isinstance(reply, bytes | bytearray):
        return reply.decode(errors="replace")
    return (
        (reply if isinstance(reply, str) else as_json(reply, is_strict=True))
        .encode(errors="replace")
        .decode()
    )
