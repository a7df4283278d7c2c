"""What is staged and how it is seen: the autopilot, its scenes and the camera."""
