"""The show in a window, on the real clock."""
