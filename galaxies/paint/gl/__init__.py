"""Painting with OpenGL 3.3."""
