"""SVG to PNG."""

from importlib.resources import files

_ZOOM = 2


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
