"""Things that are deduced beside the digits."""
