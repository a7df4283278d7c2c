"""OpenGL for tests, on whatever driver there is."""

import os
import re

import pytest

from galaxies.paint.gl.starting import GlFailure, start_painter


def gl_painter():
    """Skips the test where there is no OpenGL, except in CI. A painter that fails its own trial fails the test."""
    try:
        return start_painter(needs_real_card=False, headless=True)
    except GlFailure as failure:
        if os.environ.get("CI") or re.search("test picture|GLSL", failure.reason):
            raise
        pytest.skip(f"needs OpenGL: {failure.reason}")
