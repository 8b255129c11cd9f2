"""Figures: a question describes one as a Plot, and one SVG of it serves every format."""
