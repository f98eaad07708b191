"""SVG to PNG."""

from importlib.resources import files
from unicodedata import category

_ZOOM = 2
_IN_NO_FONT = "\U0010fffd"
_MOST_TO_TRY = 100


def font_files() -> list[str]:
    """Text in a font that the renderer lacks vanishes without a word, so one comes with the program."""
    return [
        str(file)
        for file in files("fontpkg_noto_sans").joinpath("files").iterdir()
        if "Italic" not in file.name
    ]


def from_svg(svg: str) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg, zoom=_ZOOM, font_files=font_files(), sans_serif_family="Noto Sans"))


def missing_characters(svg: str) -> list[str]:
    """Those that no font has. Each is drawn alone, and compared with one that is known to be missing."""
    unusual = [each for each in dict.fromkeys(svg) if each > "\u024f" and category(each)[0] in "LNPS"]
    if not unusual:
        return []
    blanks = _alone(_IN_NO_FONT), _alone("")
    return [each for each in unusual[:_MOST_TO_TRY] if _alone(each) in blanks]


def _alone(character: str) -> bytes:
    text = f'<text y="12" font-family="Noto Sans" font-size="12">{character}</text>'
    return from_svg(f'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">{text}</svg>')
