"""The rules that bring a layer: something to deduce beside the digits."""
