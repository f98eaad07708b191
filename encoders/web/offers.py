"""Making a file state a changed puzzle, by changing only the entries whose rules differ."""

from collections import Counter
from collections.abc import Sequence

from encoders.formats.native.puzzle_writer import rule_table
from encoders.formats.native.style_blocks import BlockReader
from encoders.model.layout import Layout
from encoders.model.puzzle import Puzzle
from encoders.model.rule import Rule
from encoders.rules.digits.givens import Givens
from encoders.web import clue_lists
from encoders.web.document import TomlBlocks
from encoders.web.entries import Entries


def rules_by_entry(document: TomlBlocks, layout: Layout) -> list[list[Rule]]:
    return BlockReader(
        document.head.get("rules", []), layout, (), document.head.get("definitions")
    ).by_entry()


def successors(old: Sequence[Rule], new: Sequence[Rule]) -> tuple[list[Rule | None], list[Rule]]:
    """What became of each old rule, and the rules that are new altogether."""
    left = list(new)
    found = [left.pop(left.index(rule)) if rule in left else None for rule in old]
    for index, rule in enumerate(old):
        alike = [each for each in left if (each.full_kind, each.rule_id) == (rule.full_kind, rule.rule_id)]
        if found[index] is None and alike:
            found[index] = left.pop(left.index(alike[0]))
    return found, left


def change_entry(
    number: int, old: Sequence[Rule], new: Sequence[Rule | None], document: TomlBlocks, layout: Layout
) -> None:
    """The entry states the `old` rules. Each is to become the `new` one in its place."""
    entries = Entries(document, layout)
    kind, entry, items = entries.at(number)
    if "require" in entry and len(old) > 1 and old[-1] == new[-1] and any(new[:-1]):
        old, new = old[:-1], new[:-1]  # That is its further demand, which stays.
    clues = items.get(clue_lists.CLUES, [])
    left = [rule for rule in new if rule]
    if not left:
        document.remove_entry(number)
    elif len(clues) == len(old) > 1:
        items[clue_lists.CLUES] = [clue for clue, was, now in zip(clues, old, new, strict=True) if was == now]
        entries.store(number, items)
        for rule in left:
            if rule not in old:
                document.add_entry(rule_table(rule))
    elif len(old) == 1 and items.keys() <= {field.key for field in clue_lists.listing_fields(kind)}:
        was, now = rule_table(old[0]), rule_table(left[0])
        items_then, items_now = (clue_lists.items_in(table, kind, layout) for table in (was, now))
        changed = [key for key in was | now if was.get(key) != now.get(key)]
        lists = items_then.keys() | items_now.keys()
        document.change_entry(number, {key: now.get(key) for key in changed if key not in lists})
        for key in lists.intersection(changed):
            # The items that stay keep the setter's spelling.
            spelt = dict(zip(map(str, items_then.get(key, [])), items.get(key, []), strict=False))
            items[key] = [spelt.get(str(item), item) for item in items_now.get(key, [])]
        entries.store(number, items)
    else:
        document.remove_entry(number)
        for rule in left:
            document.add_entry(rule_table(rule))


def have_same_rules(first: Puzzle, second: Puzzle) -> bool:
    return _counted(first) == _counted(second)


def _counted(puzzle: Puzzle) -> Counter[object]:
    """It makes no difference how the givens are shared out among rules."""
    counts: Counter[object] = Counter()
    for rule in puzzle.rules:
        counts.update(rule.digits.items() if isinstance(rule, Givens) and not rule.rule_id else [rule])
    return counts
