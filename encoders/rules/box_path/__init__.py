"""Box Path, by donut and chicken. docs/rules.md says why the encoding is right."""
