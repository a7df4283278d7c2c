"""Measurements of speed, memory and staying power. They need Linux, Xvfb and bgolly."""
