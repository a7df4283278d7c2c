"""Turns a show into a `Frame`: all that decides a picture, worked out once for any painter."""
