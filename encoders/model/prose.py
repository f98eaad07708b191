"""A setter's rules in prose, cut into sentences."""

import re

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\beg\.)(?<!\bie\.)\s+|\n")


def sentences(text: str) -> list[str]:
    """A sentence ends at a full stop or at the end of a line. One without a letter or digit is left out."""
    pieces = (piece.strip() for piece in _SENTENCE_END.split(text))
    return [piece for piece in pieces if re.search(r"\w", piece)]
