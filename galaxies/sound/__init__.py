"""Music and chimes: finding, decoding, analysing and playing them, in a window or a film."""
