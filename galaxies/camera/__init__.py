"""How the universe is seen: the camera, its shots, and the director that chooses them."""
