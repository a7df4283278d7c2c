"""The only loops and the only readers of real time: window, terminal and film."""
