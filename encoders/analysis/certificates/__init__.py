"""Certificates of uniqueness, which a stranger can check without trusting our solver."""
