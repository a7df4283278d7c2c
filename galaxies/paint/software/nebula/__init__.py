"""Places the light of the `nebula` look on a surface."""
