"""`galaxies run`: an experiment in the terminal."""
