"""Rules as values, as text and as tables."""
