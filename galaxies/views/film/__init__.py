"""`galaxies render`: the show on an exact clock, written to files."""
