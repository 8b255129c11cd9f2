"""A course served on the web: its people, assignments and results. `pages` shows them."""
