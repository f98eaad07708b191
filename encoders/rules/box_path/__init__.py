"""Box Path, by donut and chicken. docs/flagship-rules.md says why the encoding is right."""
