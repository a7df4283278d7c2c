"""Life on a bounded board, eight cells to a byte."""
