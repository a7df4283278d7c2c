"""Turns a `Frame` into pixels, with OpenGL or in software."""
