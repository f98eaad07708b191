"""Plots of solving times."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from encoders.errors import needs_extra

with needs_extra("plot"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARKERS = "os^Dv<>PX*"


@contextmanager
def figure(path: Path, size: tuple[float, float] = (7.5, 4.5)) -> Iterator[Axes]:
    """Axes to draw on, saved on leaving. Dollar signs in names stay text."""
    with rc_context({"text.parse_math": False, "axes.formatter.use_mathtext": False}):
        whole = Figure(figsize=size, layout="constrained")
        axes = whole.subplots()
        axes.grid(alpha=0.3)
        yield axes
        for axis in (axes.xaxis, axes.yaxis):
            if axis.get_scale() == "log":
                axis.set_major_formatter("{x:g}")
                axis.set_minor_formatter("")
        image = io.BytesIO()
        whole.savefig(image, format=path.suffix[1:], dpi=110)
        path.write_bytes(image.getvalue())


def cactus(times: Mapping[str, Sequence[float]], path: Path, dashed: str = "") -> None:
    """For each contender, the time that its n-th quickest puzzle took."""
    with figure(path) as axes:
        for (name, seconds), marker in zip(times.items(), cycle(MARKERS)):
            look = "k--" if name == dashed else f"-{marker}"
            axes.plot(
                range(1, len(seconds) + 1), sorted(seconds), look, label=name, markersize=3, linewidth=1
            )
        axes.set(
            xlabel="puzzles solved",
            ylabel="seconds for each",
            yscale="log" if any(times.values()) else "linear",
        )
        axes.locator_params(axis="x", integer=True)
        if axes.lines:  # Every contender may have been wrong.
            axes.legend(fontsize="small")


def scatter(
    groups: Mapping[str, Sequence[tuple[float, float]]], names: tuple[str, str], limit: float, path: Path
) -> None:
    """One point for each puzzle. Above the diagonal the first contender is quicker."""
    least = min((min(point) for points in groups.values() for point in points), default=limit) / 2
    span = (least, limit * 1.5)
    with figure(path, (6, 6)) as axes:
        axes.plot(span, span, color="grey", linewidth=1)
        axes.plot(
            [least, limit, limit], [limit, limit, least], ":", color="red", linewidth=1, label="time limit"
        )
        for (name, points), marker in zip(groups.items(), cycle(MARKERS)):
            axes.scatter(
                [x for x, _ in points], [y for _, y in points], s=16, alpha=0.7, marker=marker, label=name
            )
        axes.set(xscale="log", yscale="log", xlim=span, ylim=span, aspect="equal")
        axes.set(xlabel=f"{names[0]}, seconds", ylabel=f"{names[1]}, seconds")
        axes.legend(fontsize="small", loc="lower right")
