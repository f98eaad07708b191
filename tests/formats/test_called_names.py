"""A title is searched for rules without loading their kinds, so it keeps a list of its own."""

from encoders.formats.grids.rule_names import names_a_rule
from encoders.rules.registry import own_kinds


def test_every_other_name_of_a_kind_is_noticed_in_a_title():
    called = [name for kind in own_kinds().values() for name in kind.called if not name.isdecimal()]
    assert [name for name in called if not names_a_rule(f"A {name} for Monday")] == []
