"""Plots of solving times."""

from encoders.render import plots


def test_a_cactus_plot_names_its_contenders(tmp_path):
    plots.cactus({"kissat": [0.1, 0.2]}, tmp_path / "cactus.svg")
    assert "kissat" in (tmp_path / "cactus.svg").read_text(encoding="utf-8")
