"""Life on the open plane, in tiles or by HashLife."""
