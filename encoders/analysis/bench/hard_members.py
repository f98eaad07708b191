"""Tile Mover and Box Path puzzles that are hard for a solver, yet have an answer that is known.

Both kinds without a solution rest on the *chessboard argument*. Call a cell dark if its row and column add
up to an odd number. The cells of one digit use each row and each column once, so all their rows and columns
add up to an even number. Hence every digit stands on an even number of dark cells.
"""

from collections.abc import Callable
from random import Random

from encoders.analysis.random_grid import shuffled_pattern
from encoders.model.puzzle import Puzzle
from encoders.rules.box_path.planning import comb_grid, diagonals_in
from encoders.rules.box_path.rule import BoxPath
from encoders.rules.digits.givens import Givens
from encoders.rules.tile_mover.planning import tiles_stopping_on
from encoders.rules.tile_mover.rule import TileMover

HARDNESS = range(1, 7)
# What each hardness sets. A grid with a prime side has no boxes and falls out of line, so none is used.
_CROWDED_SIZE = {1: 12, 2: 14, 3: 15, 4: 16, 5: 18, 6: 20}
_MISCOLOURED_SIZE = {1: 8, 2: 9, 3: 10, 4: 12, 5: 14, 6: 16}
_GIVENS = {1: 10, 2: 7, 3: 5, 4: 3, 5: 2, 6: 1}


def crowded_tiles(size: int, random: Random) -> Puzzle:
    """Satisfiable: the tiles can be played on a full grid, and stop on nearly all of its lower digits."""
    solution = shuffled_pattern(size, random)
    stops = [cell for cell in solution.layout.cells if solution[cell] <= size // 2]
    return Puzzle(solution.layout, [TileMover(tiles_stopping_on(stops, solution, random))])


def miscoloured_tile(size: int, random: Random) -> Puzzle:
    """Unsatisfiable: a tile 4 for each 4 of a full grid, with one tile pushed off its start by one cell.

    The tiles must stop on all the 4s, and four steps end on the colour where they began. So an even number
    of tiles must start on dark cells. That was so before the push, which changed one tile's colour.
    """
    solution = shuffled_pattern(size, random)
    layout = solution.layout
    fours = [cell for cell in layout.cells if solution[cell] == 4]
    tiles = tiles_stopping_on(fours, solution, random)
    while len(tiles) < size:  # The argument needs them all, and now and then one is shut in.
        tiles = tiles_stopping_on(fours, solution, random)
    pushes = [(start, near) for start in tiles for near in layout.neighbours(start) if near not in tiles]
    start, near = random.choice(pushes)
    tiles[near] = tiles.pop(start)
    return Puzzle(layout, [TileMover(tiles)])


def decoy_arrows(size: int, share: float, random: Random) -> Puzzle:
    """Satisfiable: a full grid's paths take no arrow, and this share of its rising diagonals are allowed."""
    solution = comb_grid(size, random)
    layout = solution.layout
    diagonals = [step for box in layout.boxes for step in diagonals_in(layout, box)]
    rising = [(tail, head) for tail, head in diagonals if solution[tail] < solution[head]]
    arrows = sorted(random.sample(rising, round(share * len(rising))))
    return Puzzle(layout, [BoxPath(arrows=tuple(arrows), arrows_are="allowed")])


def lone_arrow(size: int, givens: int, random: Random) -> Puzzle:
    """Unsatisfiable: givens from a full grid whose paths take no arrow, and one required arrow.

    From one digit to the next, every box's path changes colour unless it takes an arrow. Both digits stand
    on an even number of dark cells, so an even number of paths change colour. The number of boxes is even
    too, so the arrows are taken in pairs, and one cannot be taken alone.
    """
    solution = comb_grid(size, random)
    layout = solution.layout
    first, *others = layout.boxes
    # A given beside the arrow could refute it at once.
    given = random.sample([cell for box in others for cell in box], givens)
    arrow = diagonals_in(layout, first)[0]
    return Puzzle(layout, [Givens({cell: solution[cell] for cell in given}), BoxPath(arrows=(arrow,))])


RECIPES: dict[tuple[str, bool], Callable[[int, Random], Puzzle]] = {
    ("tile-mover", False): lambda hardness, random: miscoloured_tile(_MISCOLOURED_SIZE[hardness], random),
    ("box-path", False): lambda hardness, random: lone_arrow(24, _GIVENS[hardness], random),
    ("tile-mover", True): lambda hardness, random: crowded_tiles(_CROWDED_SIZE[hardness], random),
    ("box-path", True): lambda hardness, random: decoy_arrows(24, 0.6 * 0.7**hardness, random),
}
"""For a family and whether its member is satisfiable, how to make that member from a hardness."""
