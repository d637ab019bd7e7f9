"""Many boards or puzzles in one picture."""

import itertools
from collections.abc import Iterable

from . import _native
from ._arguments import items
from ._board import Board
from ._puzzle import Puzzle

_MAX_PICTURES = 1000

_Picture = tuple[bytes | None, _native.Puzzle | None, str]


class Svg(str):
    """The text of a picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


def sheet(pictures: Iterable[Iterable[int] | Puzzle], *, answers: bool = False) -> Svg:
    """Up to 1,000 boards or puzzles, numbered, as the text of an SVG that a notebook draws.

    `answers` adds a key, with the `solution` of each puzzle that has one.

    >>> sheet(solutions(8, unique=True))[:4]
    '<svg'
    """
    shown: list[_Picture] = []
    key: list[_Picture] = []
    # One more than fits is enough for a refusal, and a listing may have no end.
    given = itertools.islice(items("pictures", "boards or puzzles", pictures), _MAX_PICTURES + 1)
    for number, item in enumerate(given, 1):
        if not isinstance(item, Puzzle):
            shown.append((Board(item)._packed, None, str(number)))
            continue
        shown.append((None, item._clues, f"Puzzle {number}"))
        if item.solution is not None:
            key.append((item.solution._packed, item._clues, f"Answer {number}"))
    if answers and not key:
        raise ValueError("answers needs puzzles that have a solution, as those of generate do")
    return Svg(_native.sheet([(None, shown), ("Answers", key)] if answers else [(None, shown)]))
