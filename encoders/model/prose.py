"""A setter's rules in prose, cut into sentences."""

import re

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\beg\.)(?<!\bie\.)\s+|\n")


def sentences(text: str) -> list[str]:
    """A sentence ends at a full stop or at the end of a line. One without a letter or digit is left out."""
    # Editors leave line breaks written out, and setters end sentences inside brackets or with no space.
    text = re.sub(r"(?<=[a-z0-9)][.!?])(?=[A-Z][a-z]{2})", " ", text)
    text = text.replace("\\n", "\n").replace(".) ", ".)\n")
    pieces = (piece.strip() for piece in _SENTENCE_END.split(text))
    return [piece for piece in pieces if re.search(r"\w", piece)]
