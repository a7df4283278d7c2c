"""The texture unit that each kind of texture is bound to. With one each, most stay bound from frame to frame."""

HAZE_BEFORE, HAZE, GLOW, BEADS, KNOTS, STARS, FAR_STARS, BACKDROP, OTHER_BACKDROP, IMAGE = range(10)
