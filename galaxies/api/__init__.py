"""The functions that `import galaxies` offers. They print nothing on stdout, and never end the process."""
