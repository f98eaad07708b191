"""Suites, peer models and the scripts behind each published figure."""
