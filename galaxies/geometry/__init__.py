"""Cells as coordinates, boxes of them, and the view that projects them onto a picture."""
