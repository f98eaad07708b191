"""The layers that a layout asks for by itself."""

from typing import Any

from encoders.model.layers.extra_cells import ExtraCells
from encoders.model.layers.layer import Layer
from encoders.model.layers.regions import DeducedRegions
from encoders.model.layout import Layout


def layers_of_layout(layout: Layout) -> list[Layer[Any, Any]]:
    layers: list[Layer[Any, Any]] = []
    if layout.region_size:
        layers.append(DeducedRegions())
    if layout.extra:
        layers.append(ExtraCells())
    return layers
