"""A puzzle of each verdict, and one with a layer."""

from tests.support import EXAMPLES

TILES = EXAMPLES / "tile-mover-4x4.toml"
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
LOOSE = HARD[:-9] + "." * 9
BROKEN = "12" + HARD[2:]
