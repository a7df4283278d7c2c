"""Keeping a window behind a desktop's icons, on each system where that can be done."""
