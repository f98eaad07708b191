"""The layers that a layout asks for by itself."""

from typing import Any

from encoders.model.layers.extra_cells import ExtraCells
from encoders.model.layers.layer import Layer
from encoders.model.layers.partition import Partition
from encoders.model.layout import Layout
from encoders.model.solution import REGIONS_LAYER


def layers_of_layout(layout: Layout) -> list[Layer[Any, Any]]:
    layers: list[Layer[Any, Any]] = []
    if layout.region_size:
        layers.append(Partition(REGIONS_LAYER, layout.region_size, has_equal_sizes=True))
    if layout.extra:
        layers.append(ExtraCells())
    return layers
