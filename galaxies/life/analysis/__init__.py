"""Finding what becomes of a pattern, by running it."""
