"""Question banks for learning systems that mark each gap on its own."""
