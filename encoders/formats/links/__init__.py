"""Links and saved files of the setters' editors."""
