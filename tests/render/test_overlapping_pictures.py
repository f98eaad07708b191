import io

from PIL import Image

from encoders import Cell, Layout, Puzzle, draw, load
from encoders.model.shapes import Panel, Panels
from encoders.render.pictures import png, svg
from encoders.render.terminal.grid import TextGrid

STAIRS = load('digits = "1-4"\ngrids = ["r1c3", "r3c1"]\ngivens = { r1c3 = 2 }')


def ink(picture, width):
    """Gives a count of the dark pixels in a rectangle, which is measured in cells from the grid's corner."""
    image = Image.open(io.BytesIO(picture)).convert("L")
    scale = image.width / (width + 0.5)
    return lambda *sides: sum(image.crop([(side + 0.25) * scale for side in sides]).histogram()[:200])


def test_the_terminal_has_solid_frames_and_dotted_boxes():
    assert TextGrid(STAIRS).draw() == [
        "       ┌─────────────┐",
        "       │ 2  . ┊ .  . │",
        "       │ .  . ┊ .  . │",
        "┌──────┼──────┐┈┈┈┈┈┈│",
        "│ .  . │ .  . │ .  . │",
        "│ .  . │ .  . │ .  . │",
        "│┈┈┈┈┈┈└──────┼──────┘",
        "│ .  . ┊ .  . │       ",
        "│ .  . ┊ .  . │       ",
        "└─────────────┘       ",
    ]


def test_holes_are_blank_paper():
    ink_in = ink(draw(STAIRS, to="png", solution=True).content, 6)
    assert ink_in(-0.2, -0.2, 1.9, 1.9) == ink_in(4.1, 4.1, 6.2, 6) == 0
    assert ink_in(0.1, 2.1, 0.9, 2.9) > 0


def test_holes_are_blank_in_panels():
    panels = Panels("", (Panel((), ()),))
    ink_in = ink(png.from_svg(svg.write(STAIRS, more=[panels])), 6)
    assert ink_in(0, 6.1, 0.9, 7.1) == 0
    assert ink_in(1, 6.1, 1.9, 7.1) > 0


def test_a_frame_is_heavier_than_a_box_in_a_butterfly():
    butterfly = Layout(12, grids=[Cell(1, 1), Cell(1, 4), Cell(4, 1), Cell(4, 4)])
    ink_in = ink(draw(Puzzle(butterfly), to="png").content, 12)
    left, box, right = (ink_in(x - 0.2, 1.2, x + 0.2, 1.8) for x in (3, 6, 9))
    assert left == right > 1.25 * box > 0
