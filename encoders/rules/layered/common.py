"""What the rules share that bring a layer under a name of the setter's choice."""

from encoders.errors import InputError, quoted
from encoders.language.parsing import is_name
from encoders.model.layout import Layout


def blank(height: int, width: int) -> Layout:
    """A layout with only one grid of digits, on which an audit can try every value of a layer."""
    return Layout(height, width, digits=range(1, 2), houses=False)


def require_layer_name(name: str, layout: Layout) -> None:
    """Raise `InputError` unless expressions and solution files can both call a layer by this name."""
    if not is_name(name):
        raise InputError(
            f"name: an expression cannot use {quoted(name)}; write one word of letters, digits and '_', "
            "such as sea_level, which starts with a letter and is no keyword such as 'in'"
        )
    if name.lower() == "grid":
        raise InputError("name: 'grid' is taken by the digits; choose another")
    if layout.region_size and name == "region":
        raise InputError("name: 'region' is taken by the regions that are \"deduced\"; choose another")
