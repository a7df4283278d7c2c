"""Rules, boards and the layers of a universe: arrays, with no devices. Only `pattern.py` reaches files."""
