"""Measurements of speed, memory and staying power. They need Linux, Xvfb and bgolly."""

import os

# As in the product. Small matrices gain nothing from more threads, which only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
