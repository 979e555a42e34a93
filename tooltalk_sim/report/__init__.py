"""Presents results in a terminal, as an HTML page and as files for other programs."""
