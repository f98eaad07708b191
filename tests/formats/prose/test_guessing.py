"""Sentences and styles in, guesses and unread sentences out."""

import re
from dataclasses import replace

import pytest

from encoders.formats.prose.guessing import guess
from encoders.formats.prose.tables import entries, vocabulary
from encoders.model.cell import Cell
from encoders.model.layout import Layout
from encoders.model.styles import Mark, Style
from encoders.rules import registry

LINE = (Cell(1, 2), Cell(1, 3), Cell(1, 4), Cell(1, 5))
PAIR = (Cell(5, 1), Cell(5, 2))
BLOCK = (Cell(7, 1), Cell(7, 2), Cell(8, 1), Cell(8, 2))


def style(colour, form, mark, look="", code=""):
    return Style(f"{look} {colour} {form}".strip(), form, colour, code, (mark,))


def line(colour, look="", code=""):
    return style(colour, "line", Mark(LINE), look, code)


CAGE = style("", "cage", Mark(BLOCK, "20"))
BARE_CAGE = style("", "cage", Mark(BLOCK))
THERMO = style("grey", "thermometer", Mark(LINE))
ARROW = style("grey", "arrow", Mark(LINE[1:], head=LINE[:1]))
BETWEEN = style("grey", "line between circles", Mark(LINE))
WHITE_DOT = style("white", "dot", Mark(PAIR))
BLACK_DOT = style("black", "dot", Mark(PAIR))
X = Style("X", "letter", "", "", (Mark(PAIR, "X"),))
CIRCLE = style("grey", "circle", Mark(PAIR[:1]))
SQUARE = style("grey", "square", Mark(PAIR[:1]))
QUADRUPLE = style("white", "corner circle", Mark(BLOCK, "12"))
OUTSIDE = style("", "outside number", Mark((), "12", place={"side": "left", "line": 2}))


def read(text, *styles, stated=(), layout=None):
    """Each guess as "style=kind key=value", and the unread sentences."""
    result = guess(text, styles, stated, layout or Layout(9))
    told = []
    for each in result.guesses:
        settings = [f"{key}={value}" for key, value in each.meaning.settings.items()]
        told.append(" ".join([f"{each.style}={each.meaning.kind}", *settings]))
    return sorted(told), list(result.unread)


@pytest.mark.parametrize(
    ("text", "drawn", "meaning"),
    [
        ("Neighbors on any red line have to differ by six or more.", line("red"), "whisper gap=6"),
        ("• Dutch whispers (orange)", line("orange"), "whisper gap=4"),
        ("Every pink line holds a run of consecutive numbers, in some order.", line("purple"), "renban"),
        (
            "Box boundaries split the blue lines into sections of the same total.",
            line("blue"),
            "region-sum-line",
        ),
        ("A silver line reads the same from either end.", line("grey"), "palindrome"),
        (
            "Cells equidistant from the middle of a violet line add to the same total.",
            line("purple"),
            "zipper",
        ),
        ("Any three successive cells of a red line hold one of 123, 456 and 789.", line("red"), "entropic"),
        ("Every 3 neighbours on a red line use one of 147, 258, 369.", line("red"), "modular modulus=3"),
        ("Along red lines, numbers alternate between even and odd.", line("red"), "modular modulus=2"),
        ("Red lines can be cut into groups that each add up to twelve.", line("red"), "sum-line total=12"),
        ("A golden line has no repeats, and no two digits on it are consecutive.", line("yellow"), "nabner"),
        (
            "Each run of 2 cells on a red line has a digit from 1,3,5 and a digit from 4,8.",
            line("red"),
            "group-line groups=((1, 3, 5), (4, 8))",
        ),
        ("Numbers on a line lie strictly between those in its two circles.", BETWEEN, "between"),
        ("A line's sum equals the sum of the circles at its ends.", BETWEEN, "double-arrow"),
        ("Numbers rise along each thermo, away from its bulb.", THERMO, "thermo slow=False"),
        ("From the bulb, numbers on a thermometer never decrease.", THERMO, "thermo slow=True"),
        ("Each circle holds the total of its arrow.", ARROW, "arrow"),
        ("Each circle holds the average of its arrow.", ARROW, "average-arrow"),
        ("Every cage adds up to its clue.", CAGE, "killer"),
        ("Every cage adds up to 21.", BARE_CAGE, "killer total=21"),
        ("Every cage adds up to its clue. Numbers can repeat.", CAGE, "sum"),
        ("The numbers of a cage multiply to its clue.", CAGE, "product-cage"),
        ("Numbers linked by a white dot differ by three.", WHITE_DOT, "white-dot difference=3"),
        ("Numbers linked by a black dot have the ratio 3:1.", BLACK_DOT, "black-dot ratio=3"),
        ("A black dot links consecutive numbers.", BLACK_DOT, "white-dot difference=1"),
        ("Numbers linked by an X add to ten.", X, "xv total=10"),
        ("Gray circles hold even numbers.", CIRCLE, "even"),
        ("A circled number tells how many circles hold it.", CIRCLE, "counting-circles"),
        ("An outside clue adds the numbers between 1 and 9 in its row.", OUTSIDE, "sandwich"),
        ("Usual X-sums rules apply.", OUTSIDE, "x-sum"),
    ],
)
def test_a_sentence_gives_a_style_its_meaning(text, drawn, meaning):
    assert read(text, drawn) == ([f"{drawn.name}={meaning}"], [])


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Digits in a cage sum to one more than the total.", CAGE),
        ("Digits in a cage sum to the total given, except in box 5.", CAGE),
        ("Digits in a cage sum to a digit in the cage.", CAGE),
        ("Cages sum to the given total. However, that is off by two.", CAGE),
        ("Cages sum to the given total; except the largest.", CAGE),
        ("Cages sum to the given total. Exactly one clue lies.", CAGE),
        ("Cages sum to the given total. Digits on the border count as double.", CAGE),
        ("Cages sum to the given total. The value of a hot cell is 1 higher.", CAGE),
        ("A red line differs from a green line by at least 5.", line("green")),
        ("Cages sum to 21.", CAGE),
        ("The sum of all cages is given.", CAGE),
        ("A digit on an arrow is the sum of the digits in the circles.", ARROW),
        ("Blue lines in the same box have the same sum.", line("blue")),
        ("Digits adjacent to a green line differ by at least 5.", line("green")),
        ("Every odd digit is marked with a circle.", CIRCLE),
        ("All consecutive digits are joined by a white dot.", WHITE_DOT),
        ("All cells that sum to 10 are joined by an X.", X),
        ("Neighbours on a green line differ by at least 5. Exactly one line lies.", line("green")),
        ("Some neighbours on a green line differ by at least 5.", line("green")),
        ("Any two digits on a green line differ by at least 2.", line("green")),
        ("Green lines are whispers or renbans.", line("green")),
        ("A purple line may hold a set of consecutive digits.", line("purple")),
        ("Digits on a thermometer increase towards the bulb.", THERMO),
        ("Digits on a thermometer increase by 2 from the bulb.", THERMO),
        ("Digits on an arrow sum to twice the digit in its circle.", ARROW),
        ("Digits joined by a black dot are in a 2:3 ratio.", BLACK_DOT),
        ("Digits joined by an X sum to at least 10.", X),
        ("Digits joined by an X sum to -10.", X),
        ("Digits in a circle do not appear in the surrounding cells.", QUADRUPLE),
        ("An outside clue adds the digits between 2 and 8 in its row.", OUTSIDE),
    ],
)
def test_a_near_miss_gives_no_meaning_and_stays_unread(text, drawn):
    guesses, unread = read(text, drawn)
    assert guesses == []
    assert text.endswith(unread[-1])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("No number repeats a knight's move away.", "anti-knight"),
        ("Usual anti-king rules apply.", "anti-king"),
        ("Numbers with the same position in their boxes are different.", "disjoint-groups"),
        ("Cells that share an edge never hold consecutive numbers.", "non-consecutive"),
        ("Any 2x2 area holds a low, a middle and a high number.", "global-entropy"),
        ("Every possible V is given.", "negative-xv totals=(5,)"),
        ("No domino adds up to 10 or 5.", "negative-xv totals=(5, 10)"),
        ("All black dots are shown.", "negative-kropki differences=() ratios=(2,)"),
        ("Cells a knight's move apart hold the same digit.", ""),
        ("Odd digits a knight's move apart are different.", ""),
        ("In cages, digits a king's move apart are different.", ""),
        ("Green lines: digits a king's move apart are different.", ""),
        ("Digits 1 to 9 appear once in each row, column, box and line.", ""),
        ("Digits 1 to 6 appear once in each row, column and box.", ""),
        ("All circles are given.", ""),
        ("Clues under the fog are wrong.", ""),
        ("For example, green lines are renbans too.", ""),
        ("Normal sudoku rules do not apply.", ""),
    ],
)
def test_rules_that_are_not_drawn(text, meaning):
    assert read(text) == (([f"={meaning}"], []) if meaning else ([], [text]))


@pytest.mark.parametrize(
    "text",
    [
        "Ordinary 9x9 sudoku rules apply!",
        "Rules:\\n1) Put 1-9 in every row, column and box.",
        "Fog covers most of the board. Correct numbers lift the fog nearby.",
        "Not every possible dot is shown.",
        "Digits may repeat where other rules allow.",
        "Usual sudoku rules apply. For example, r1c1 and r1c2 differ. Have fun! https://example.org/a",
    ],
)
def test_some_sentences_state_nothing_new(text):
    assert read(text) == ([], [])


def test_normal_rules_are_unread_on_a_grid_without_boxes():
    text = "Normal sudoku rules apply."
    assert read(text, layout=Layout(9, boxes=())) == ([], [text])


def test_the_prose_may_give_other_digits():
    result = guess("Put 0-8 in every row, column and box.", [], [], Layout(9))
    assert (result.layout.digits, result.unread) == (range(9), ())


def test_a_run_of_other_numbers_gives_no_digits():
    assert guess("This sudoku was set 1-12 March.", [], [], Layout(9)).layout == Layout(9)


def test_shapes_with_one_usual_meaning_need_no_prose():
    guesses, _ = read("", THERMO, ARROW, CAGE, WHITE_DOT, BLACK_DOT, X, QUADRUPLE, line("red"), CIRCLE)
    kinds = {each.partition("=")[2] for each in guesses}
    assert kinds == {"thermo", "arrow", "killer", "white-dot", "black-dot", "xv", "quadruple", "odd"}


def test_an_unread_sentence_casts_doubt_only_on_what_it_speaks_of():
    text = "A black dot joins two primes."
    assert read(text, WHITE_DOT, BLACK_DOT, THERMO) == (
        ["grey thermometer=thermo", "white dot=white-dot"],
        [text],
    )


def test_a_further_rule_leaves_a_definition_standing():
    assert read("Cages add up to their clues. Every cage holds a prime.", CAGE) == (
        ["cage=killer"],
        ["Every cage holds a prime."],
    )


@pytest.mark.parametrize(
    ("own", "guesses"),
    [
        ("The red line acts as a mirror.", ["cage=killer"]),
        ("A hot digit acts as its double.", []),
        ("A hot number acts as its double.", []),
        ("A digit on a red line acts as its double.", []),
        ("Each 5 acts as a zero.", []),
        ("Digits on the border act as double.", []),
    ],
)
def test_what_acts_as_something_else_casts_doubt_on_sums_unless_it_is_a_line(own, guesses):
    assert read(f"Cages add up to their clues. {own}", CAGE, line("red"))[0] == guesses


def test_sentences_that_contradict_each_other_are_both_unread():
    said = ["Neighbours on red lines differ by at least 5.", "Neighbours on red lines differ by at least 3."]
    assert read(" ".join(said), line("red")) == ([], said)


def test_a_heading_gives_the_next_sentence_its_subject():
    text = "Whispers (red line):\nNeighbours differ by at least 3.\nRenban: a set of consecutive digits."
    assert read(text, line("red"), line("purple")) == (["purple line=renban", "red line=whisper gap=3"], [])


def test_a_setters_own_heading_is_not_called_read():
    text = "Shouts: neighbours on a red line differ by at least 7."
    assert read(text, line("red")) == (["red line=whisper gap=7"], [text])


def test_one_sentence_may_explain_several_styles():
    text = "Circles hold odd numbers, while squares hold even numbers."
    assert read(text, CIRCLE, SQUARE) == (["grey circle=odd", "grey square=even"], [])


def test_all_dots_given_follows_what_the_dots_mean():
    guesses, unread = read("A white dot joins digits that differ by 3. All such dots are given.", WHITE_DOT)
    assert (guesses[0], unread) == ("=negative-kropki differences=(3,) ratios=()", [])


@pytest.mark.parametrize(
    ("drawn", "guesses"),
    [
        ([], []),
        ([line("blue"), line("green")], []),
        ([line("blue")], ["blue line=renban"]),
        ([line("yellow"), line("red")], ["yellow line=renban"]),
    ],
)
def test_a_colour_that_is_missing_or_ambiguous_leaves_its_sentence_unread(drawn, guesses):
    text = "Orange lines are renbans."
    assert read(text, *drawn) == (guesses, [text])


def test_a_shape_under_another_name_leaves_its_sentence_unread():
    text = "Grey cells hold even digits."
    assert read(text, SQUARE) == (["grey square=even"], [text])


def test_a_neighbouring_hue_is_not_taken_from_its_own_sentence():
    assert read("Pink lines are renbans. Purple lines are zippers.", line("purple")) == (
        ["purple line=zipper"],
        ["Pink lines are renbans."],
    )


@pytest.mark.parametrize(("gap", "is_read"), [(5, True), (4, False)])
def test_a_sentence_may_repeat_what_the_link_states(gap, is_read):
    text = f"Neighbours on a green line differ by at least {gap}."
    assert read(text, stated=[registry.rule("whisper", cells=LINE)]) == ([], [] if is_read else [text])


def test_a_remark_is_read_only_if_it_is_true_of_the_rule():
    remark = "The digits can come in any order."
    assert read(f"Red lines are renbans. {remark}", line("red"))[1] == []
    assert remark in read(f"Red lines are palindromes. {remark}", line("red"))[1]


def test_no_pattern_of_the_tables_repeats_without_a_bound():
    patterns = [pattern for pattern, _ in vocabulary().rewrites]
    for entry in entries():
        patterns += filter(None, [*entry.needs, *entry.remarks, entry.words])
    assert [each.pattern for each in patterns if re.search(r"[*+]|,\}", each.pattern)] == []


def test_every_kind_in_the_table_exists():
    assert {entry.kind for entry in entries()} - {""} <= registry.kinds().keys()


def test_a_look_tells_two_lines_of_one_colour_apart():
    text = "Pale blue lines are renbans. Dark blue lines are zippers."
    told = ["dark blue line=zipper", "light blue line=renban"]
    assert read(text, line("blue", "light"), line("blue", "dark")) == (told, [])
    assert read(text, line("blue", "thin"), line("blue", "thick"))[0] == []


def test_two_words_share_one_hue_by_their_shades():
    drawn = line("purple", "dark", "#F067F0"), line("purple", "light", "#C4A7DD")
    told = ["dark purple line=renban", "light purple line=zipper"]
    assert read("Pink lines are renbans. Lavender lines are zippers.", *drawn) == (told, [])


WHITE = "A white dot joins consecutive digits"
BLACK = "A black dot joins digits in a 1:2 ratio"
ONLY_WHITE = "=negative-kropki differences=(1,) ratios=()"
BOTH_DOTS = "=negative-kropki differences=(1,) ratios=(2,)"


def undrawn(text, *styles):
    guesses, unread = read(text, *styles)
    return [each for each in guesses if each.startswith("=")], unread


@pytest.mark.parametrize(
    ("text", "rule", "is_read"),
    [
        (f"{WHITE}. All such dots are given. {BLACK}.", ONLY_WHITE, False),
        (f"{BLACK}. {WHITE} (all dots are given).", ONLY_WHITE, False),
        (f"{BLACK}. {WHITE}. All dots are given.", BOTH_DOTS, True),
        (f"{BLACK}; {WHITE}; all such dots are given.", BOTH_DOTS, True),
        ("Not all dots are given. All white dots are given.", ONLY_WHITE, True),
    ],
)
def test_all_given_reaches_no_farther_than_it_surely_means(text, rule, is_read):
    rules, unread = undrawn(text, WHITE_DOT, BLACK_DOT)
    assert (rules, not unread) == ([rule], is_read)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("All dots are given.", style("black", "shape", Mark(PAIR))),
        ("All dots are given.", style("black", "text", Mark(PAIR, "o."))),
        ("All Xs are given.", Style("XV", "letter", "", "", (Mark(PAIR, "XV"),))),
        ("All dots are given. Not all black dots are given.", BLACK_DOT),
        ("All dots are given; except in the top row.", BLACK_DOT),
        ("No digit repeats a king's move away. Nines are exempt.", CAGE),
        ("No digit repeats a king's move away. Except in the corners.", CAGE),
        ("Circles hold odd digits. These digits never repeat a king's move away.", CIRCLE),
        ("Circles hold odd digits, and never repeat a king's move away.", CIRCLE),
        ("Killer cages:\nCells that share an edge are not consecutive.", CAGE),
    ],
)
def test_a_rule_that_may_not_hold_everywhere_is_not_applied_to_the_grid(text, drawn):
    rules, unread = undrawn(text, drawn)
    assert rules == []
    assert unread


@pytest.mark.parametrize(
    ("ending", "is_read"),
    [
        (" (e.g. 1 and 7).", True),
        (". For example, a line may hold 1 and 7.", True),
        (" (e.g. 1 and 7, except in box 2).", False),
        (" (e.g. they are all prime).", False),
        (". For example 1 and 7.Corners hold primes.", False),
        (". For example, r1c1 is 5, as cells a king's move apart differ.", False),
    ],
)
def test_an_example_hides_no_rule(ending, is_read):
    _, unread = read(f"Neighbours on a green line differ by at least 5{ending}", line("green"))
    assert (not unread) == is_read


def test_a_sum_of_all_cages_together_is_no_total_of_each():
    text = "All cages together add up to 21."
    assert read(text, BARE_CAGE) == ([], [text])


def test_counting_circles_are_unread_beside_circles_that_may_or_may_not_count():
    text = "A circled number tells how many circles hold it."
    assert read(text, CIRCLE, ARROW)[1] == read(text, CIRCLE, BETWEEN)[1] == [text]
    assert read(text, replace(CIRCLE, lookalikes=LINE[:1]), ARROW)[1] == []


@pytest.mark.parametrize(
    ("text", "drawn", "meaning"),
    [
        ("Digits on an arrow mustt sum to the digit in its round bulb.", ARROW, "arrow"),
        ("A pink line displays a bunch of consecutive digits in a jumbled order.", line("pink"), "renban"),
        ("Neighbours on the red vine line are at least 3 apart in height.", line("red"), "whisper gap=3"),
        ("Region Sum Lines: they work as they did last week.", line("blue"), "region-sum-line"),
        ("Rellik cages: no handful of digits makes the corner number.", CAGE, "rellik"),
        ("Ten lines - cut them up as you please.", line("grey"), "sum-line total=10"),
        ("Ambiguous thermos: digits increase from the bulb.", line("grey"), "ambiguous-thermo"),
    ],
)
def test_the_gist_or_the_name_of_a_rule_is_applied_and_its_sentence_stays_unread(text, drawn, meaning):
    assert read(text, drawn) == ([f"{drawn.name}={meaning}"], [text])
    assert not [each for each in guess(text, [drawn], (), Layout(9), by_gist=False).guesses if each.sentence]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Yin-Yang: two colours share the grid.", "yin-yang"),
        ("Normal 159 rules apply.", "column-indexing cells=r1c1-r9c1 r1c5-r9c5 r1c9-r9c9"),
        ("Anti-taxicab rules apply.", "anti-taxicab"),
    ],
)
def test_a_kind_that_is_not_drawn_needs_only_its_name(text, meaning):
    assert read(text)[0] == [f"={meaning}"]


def test_named_doublers_make_the_clues_that_speak_of_values_read_them():
    doublers = "Each row, column and box has one doubler."
    text = f"{doublers} Values on an arrow sum to the value in its circle. Digits on a thermo increase."
    assert read(text, ARROW, THERMO) == (
        ["=doublers", "grey arrow=arrow on=values", "grey thermometer=thermo slow=False"],
        [doublers],
    )


def test_colours_have_their_customary_meanings_only_without_prose():
    assert read("", line("green"))[0] == ["green line=whisper"]
    assert read("Normal sudoku rules apply.", line("green"))[0] == []


@pytest.mark.parametrize(
    "text",
    ["Sukaku", "Puzzle 159.", "Global group rules apply.", "Disjoint: every star has a different digit."],
)
def test_a_name_that_says_too_little_gives_no_rule(text):
    assert read(text) == ([], [text])


def test_every_name_of_a_kind_can_stand_alone():
    for name in vocabulary().names.values():
        guesses, _ = read(
            f"{name.word.removeprefix('rule_').replace('_', ' ')} rules apply.",
            CAGE,
            line("red"),
            CIRCLE,
            OUTSIDE,
        )
        assert len(guesses) <= 2, name


def test_a_later_sentence_takes_a_named_rule_back():
    assert read("Purple lines are renbans. This rule does not apply in box 1.", line("purple"))[0] == []


def test_a_main_clause_is_applied_unless_a_proviso_follows():
    rule = "Neighbours on a green line differ by at least 5"
    text = f"{rule}, and the wizard of the maze never walks along a row twice."
    assert read(text, line("green")) == (["green line=whisper gap=5"], [text])
    text = f"{rule}, if the wizard of the maze never walks along a row twice."
    assert read(text, line("green")) == ([], [text])


def test_an_index_line_needs_a_drawn_start():
    text = "The digit in the Nth cell of a line gives the position on that line of N."
    assert read(text, line("blue"))[0] == []
    assert read(text, replace(line("blue"), has_starts=True))[0] == ["blue line=index-line"]


@pytest.mark.parametrize(
    "text",
    [
        "Adjacent digits need not sum to 10.",
        "Non-adjacent digits sum to 10.",
        "Digits a knight's move apart do not have to be different.",
        "Neighbours on a green line are not always consecutive.",
        "Digits not on a green line are odd.",
        "Neighbours on a green line sometimes differ by at least 5.",
        "Neighbours on a green line differ by at least 5 (or are both prime numbers).",
        "Neighbours on a green line differ by at least 5, provided they lie in one box.",
        "Neighbours on a green line differ by at least 5, apart from one pair.",
        "The cages together sum to 45.",
    ],
)
def test_a_sentence_that_demands_less_than_a_rule_does_not_give_it(text):
    guesses, unread = read(text, BARE_CAGE if "cage" in text else line("green"))
    assert (guesses, unread) == ([], [text])


def test_marks_that_are_either_of_two_kinds_do_not_get_both():
    text = "Outside clues are sandwich sums. Outside clues are X-sums."
    assert len(read(text, OUTSIDE)[0]) == 2
    assert read(f"{text} Each outside clue is either the one or the other.", OUTSIDE)[0] == []


def test_a_rule_that_is_not_drawn_may_be_the_false_one():
    rules = "Diagonally adjacent digits may not sum to 10. Anti-knight rules apply."
    assert len(read(rules)[0]) == 2
    guesses, unread = read(f"One of these rules is false. {rules}")
    assert (guesses, len(unread)) == ([], 3)


def test_large_and_small_tell_two_dots_apart():
    dots = [style("white", "dot", Mark(PAIR), look) for look in ("large", "small")]
    text = "Digits joined by a large white dot are consecutive. A small white dot joins two friends."
    assert read(text, *dots)[0] == ["large white dot=white-dot difference=1"]


def test_a_cage_with_a_rule_of_its_own_keeps_its_ban_on_repeats():
    own = "The sums of cages that touch differ by 1."
    assert read(f"Digits do not repeat in a cage. {own}", BARE_CAGE) == (["cage=killer"], [own])
    assert read(own, BARE_CAGE)[0] == read(f"Digits do not repeat in a cage. {own}", CAGE)[0] == []


def test_a_later_sentence_on_lines_is_about_the_only_ones():
    text = "Blue lines are palindromes. Neighbours on a line add up to a prime."
    assert len(read(text, line("blue"))[0]) == 2
    assert read(text, line("blue"), line("red"))[0][0] == "blue line=palindrome"


def test_an_index_in_every_column_marks_every_cell():
    text = "Any digit in the nth column of a row indicates the column where n appears in that row."
    [found] = guess(text, (), (), Layout(9)).guesses
    assert len(registry.rule(found.meaning.kind, **found.meaning.settings).cells) == 81
