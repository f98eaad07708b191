"""Every error in a puzzle file names its line. In these files, `# here` marks that line."""

import json
import tomllib

import pytest

from encoders import InputError, check, each, load

RULES = 'title = "r7c12 totl"\nsize = 4\n\n[[rules]]\nkind = "thermo"\nclues = ["r1c1 r1c2"]\n\n[[rules]]\n'
CUSTOM = RULES + 'kind = "custom"\n'
ROWS = 'size = 4\ngivens = """\n1 . . .\n. . . .\n-------\n{} # here\n. . . .\n"""'
MISTAKES = [
    'size = 4\ntitel = "a" # here',
    'title = "a"\nsize = 400 # here',
    'title = "a"\nsize = "big" # here',
    'title = "a"\nformat = 7 # here',
    "size = 4\ntitle = 7 # here",
    'size = 4\ndigits = "1-3" # here',
    'size = 4\ndigits = "9-1" # here',
    "size = 4\nboxes = [3, 3] # here",
    "size = 4\nregion_size = 3 # here",
    'size = 4\nregions = "deduced"\nregion_size = 5 # here',
    "size = 4\nextra = { x = 0 } # here",
    "size = 4\nrules = 3 # here",
    'size = 4\ncode = [\n"r1",\n"r9", # here\n]',
    'size = 4\n[fog]\nlit = [\n"r1c1",\n"r9c9", # here\n]',
    ROWS.format(". . ."),
    ROWS.format(". . . 7"),
    ROWS.format(". . $ ."),
    ROWS.format(". . . 7").replace("givens", "solution"),
    'size = 4\nregions = """ # here\naabb\naabb\nccd\nccdd"""',
    'size = 4\ngivens = [\n"1...",\n"....",\n"..7.", # here\n"....",\n]',
    "size = 4\n[givens]\nr1c1 = 1\nr2c2 = 9 # here",
    "size = 4\n[givens]\nr1c1 = 1\nr9c2 = 1 # here",
    RULES + 'cells = "r1c1"\nkind = "termo" # here',
    RULES.rstrip() + ' # here\ncells = "r1c1"',
    RULES + 'kind = "killer"\ncells = "r1c1"\ntotl = 3 # here',
    RULES + 'kind = "killer"\ncells = "r1c1"\ntotal = "x" # here',
    RULES + 'kind = "killer"\ncells = "r1c1"\nsize = 4 # here',
    RULES + 'kind = "killer"\ntotal = 3\ncells = "r1c1 r7c12" # here',
    RULES + 'kind = "thermo"\nclues = [ # r7c12\n["r1c1", "r1c2"],\n"r2c1 r2c2",\n"r3c1 r7c12", # here\n]',
    RULES + 'kind = "thermo"\nclues = [\n"r1c1 r1c2",\n"r3c1-r3c7", # here\n]',
    RULES + 'kind = "killer"\ntotal = "x" # here\nclues = [\n"r1c1 r1c2",\n"r2c1",\n]',
    RULES + 'kind = "killer"\nclues = [\n{cells = "r1c1", total = 1},\n{cells = "r2c1", totl = 1}, # here\n]',
    RULES + 'kind = "killer"\n[[rules.clues]]\ncells = "r1c1"\n[[rules.clues]]\ncells = "r9c1" # here',
    RULES + 'kind = "tile-mover"\n[rules.tiles]\nr1c1 = 1\nr9c9 = 1 # here',
    RULES
    + 'kind = "tile-mover"\ntiles = {r1c1 = 1}\n[[rules]] # here\nkind = "tile-mover"\ntiles = {r2c2 = 1}',
    RULES + 'kind = "any-of"\n[[rules.rules]]\nkind = "anti-king"\n[[rules.rules]]\nkind = "termo" # here',
    RULES + 'kind = "any-of"\n[[rules.rules]]\nkind = "anti-king"\n[[rules.rules]]\nkind = "killer"\n'
    'cells = "r9c9" # here',
    RULES + 'kind = "killer"\nclues = "a"\n[[rules]]\nid = "a"\nkind = "renban"\nclues = [\n"r1c1 r1c2",\n'
    '"r1c1 r9c9", # here\n]',
    RULES + 'kind = "killer"\nclues = "nobody" # here',
    RULES + 'kind = "anti-king"\nid = "a" # here\n[[rules]]\nkind = "anti-knight"\nid = "a"',
    CUSTOM + 'name = "a: b"\nrequire = "r1c1 = 5" # here',
    CUSTOM + 'require = """\nr1c1 > 1 and\nsun(row(1)) > 2 # here\n"""',
    CUSTOM + 'require = "r1c1 == \\"a\\"" # here',
    CUSTOM + 'require = "sum(cells) > 1"\nclues = [\n"r1c1",\n"r9c9", # here\n]',
    CUSTOM + 'require = "cell > clue" # here\nclues = [\n{cells = "r1c1", clue = 1},\n"r2c2",\n]',
    RULES + 'kind = "tile-mover"\ntiles = """\n1 . . .\n. . . .\n. 0 . . # here\n. . . .\n"""',
    CUSTOM + 'require = "f(1) > k"\n[definitions]\nk = "1"\n"f(x)" = "x + y" # here',
    CUSTOM + 'require = "k > 0"\n[definitions]\nj = "1"\nk = "1 +" # here',
    CUSTOM + 'require = "r1c1 > 0"\n[definitions]\nj = "1"\n"2 k" = "1" # here',
    CUSTOM + 'require = "r1c1 > 0"\n[definitions]\nj = "1"\nk = "k + 1" # here',
    CUSTOM + 'require = "r1c1 > 0"\n[definitions]\nj = "1"\nr1c1 = "1" # here',
    'size = 4\n[definitions]\nj = "1"\nk = 1.5 # here',
    'size = 4\n[definitions]\nj = "1"\ntitle = "a" # here',
    CUSTOM + 'style = "blue line"\nform = "lime" # here',
    CUSTOM + 'require = "r1c1 > 0"\ncolour = "blurple" # here',
]


@pytest.mark.parametrize("marked", MISTAKES)
def test_an_error_names_its_line(marked):
    line = marked[: marked.index("# here")].count("\n") + 1
    with pytest.raises(InputError, match=f"^line {line}: "):
        load(marked.replace(" # here", "") + "\n")


def test_a_mistake_that_shows_only_in_a_formula_has_its_line():
    [(_, failure)] = each(check, CUSTOM + 'clues = ["r1c1 r1c2"]\nrequire = "cells > 1"\n')
    assert failure.error.startswith("line 11: the custom rule at r1c1 r1c2: expected a number")


def test_json_has_lines_too():
    text = json.dumps(tomllib.loads(RULES + 'kind = "thermo"\nclues = ["r1c1 r1c2", "r3c1 r9c9"]'), indent=1)
    line = text[: text.index("r9c9")].count("\n") + 1
    with pytest.raises(InputError, match=f"^line {line}: "):
        load(text)
