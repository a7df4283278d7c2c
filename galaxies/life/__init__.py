"""Rules, boards and the layers of a universe: arrays, with no files or devices."""
