"""Penpa+, whose links hold a drawing and prose, but state no rule."""
