"""The main loops: window, terminal and film."""
