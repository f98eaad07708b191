"""A puzzle in another format or as a picture, and the reference of the rules."""
