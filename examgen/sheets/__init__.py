"""Sheets of problems: composing them, and storing them with their answers."""
