"""Loops and paths: the rules that bring the layer `Route`."""
