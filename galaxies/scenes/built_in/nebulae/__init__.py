"""The scenes that are not galaxies. Each paints gas, and tends the life that lights it."""
