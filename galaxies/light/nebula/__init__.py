"""The look that glows: starlight, dust, knots, stars and beads, all worked out in the universe's own space."""
