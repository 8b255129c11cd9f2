"""The course's mathematics: pure functions, with no text, randomness or I/O."""
