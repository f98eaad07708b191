"""Pictures: SVG, and the PNG and HTML that are made from it."""
