"""The layers that the prose describes, such as a loop or a shading. Their phrases are in layers.toml."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from encoders.formats.prose.tables import expanded, table
from encoders.model.frozen import FrozenMap
from encoders.model.styles import Guess, Meaning

_LONGEST = 600
"""Of a longer sentence, only so many characters are searched."""


def layers_in(sentences: Sequence[str], unread: Sequence[str]) -> Iterator[tuple[str, Guess]]:
    """Each with its family, the likeliest first."""
    written = table("layers")
    plain = {sentence: _plain(sentence) for sentence in sentences}

    def with_pattern(pattern: str) -> list[str]:
        pattern = expanded(pattern, written["shared"])
        return [sentence for sentence in sentences if re.search(pattern, plain[sentence])]

    def is_ruled_out(keys: Mapping[str, Any]) -> bool:
        return "unless" in keys and bool(with_pattern(keys["unless"]))

    for layer in written["layer"]:
        first = next((sentence for sentence in with_pattern(layer["begins"]) if sentence in unread), None)
        if first is None or is_ruled_out(layer) or not all(map(with_pattern, layer.get("needs", ()))):
            continue
        settings: dict[str, Any] = {}
        for setting in [*written.get(layer["family"], ()), *layer.get("settings", ())]:
            if with_pattern(setting.get("when", "")) and not is_ruled_out(setting):
                for key, value in setting["keys"].items():
                    settings[key] = (*settings.get(key, ()), *value) if isinstance(value, list) else value
        yield layer["family"], Guess("", Meaning(layer["kind"], FrozenMap(settings)), first)


def _plain(sentence: str) -> str:
    text = unicodedata.normalize("NFKC", sentence[:_LONGEST]).lower()
    text = text.replace("\N{MULTIPLICATION SIGN}", "x").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(text.replace("-", " ").split())
