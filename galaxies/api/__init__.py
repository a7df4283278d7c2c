"""The functions that `import galaxies` offers. They print nothing but progress, and never end the process."""
