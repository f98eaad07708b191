"""The points of an SVG path, in which SudokuPad holds curved lines."""

from encoders.formats.drawings.geometry import Point

_PIECES_OF_A_CURVE = 6


def subpaths(path: str) -> list[list[Point]]:
    """The points of each unbroken part, as (y, x). There are none if the path is malformed."""
    if not path:
        return []
    from svgelements import Linear, Move, Path

    parts: list[list[Point]] = []
    try:
        for segment in Path(path):
            if isinstance(segment, Move):
                parts.append([])
            elif not isinstance(segment, Linear):
                shares = (piece / _PIECES_OF_A_CURVE for piece in range(1, _PIECES_OF_A_CURVE))
                parts[-1] += [(point.y, point.x) for point in map(segment.point, shares)]
            parts[-1].append((segment.end.y, segment.end.x))
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return []
    return [part for part in parts if len(part) > 1]
