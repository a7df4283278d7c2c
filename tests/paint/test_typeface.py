import os

import numpy as np
import pygame
import pytest
from font_source_sans_pro import SourceSansPro

from galaxies.errors import UsageError
from galaxies.paint import typeface as module
from galaxies.paint.lettering import legible, lettering
from galaxies.paint.typeface import Typeface

WHITE, BOX = (255, 255, 255), (900, 100)


@pytest.fixture
def typeface():
    return Typeface(SourceSansPro, 40)


def with_font_for(typeface, text):
    if not (all(run.file for run in typeface.runs(text)) or os.environ.get("CI")):
        pytest.skip(f"needs a font for {text}")
    return text


def ink(typeface, text):
    return pygame.surfarray.array_alpha(typeface.render(text, WHITE)).T > 127


def test_a_request_for_an_emoji_is_passed_over():
    assert legible("Acme\u2122\ufe0f") == "Acme\u2122"


@pytest.mark.parametrize(("plain", "accented"), [("\u0430", "\u0430\u0301"), ("\u1ecc", "\u1ecc\u0300")])
def test_an_accent_lands_over_its_letter(plain, accented):
    letter, both = (lettering(legible(text), BOX) for text in (plain, accented))
    assert both.width <= 1.05 * letter.width and both.height > 1.15 * letter.height


def test_hebrew_runs_from_the_right_and_its_numbers_from_the_left(typeface):
    runs = typeface.runs(with_font_for(typeface, "Now: \u05d0\u05d1 1.5 \u05d2"))
    assert [run.text.strip() for run in runs if run.text.strip()] == ["Now:", "\u05d2", "1.5", "\u05d0\u05d1"]
    inked = np.flatnonzero(ink(typeface, "\u05e9\u05d9").any(axis=0))  # A wide letter, and then a narrow one.
    assert np.diff(inked).argmax() < len(inked) / 3


def test_arabic_letters_join(typeface):
    inked = np.flatnonzero(ink(typeface, with_font_for(typeface, "\u0633\u0639\u064a\u062f")).any(axis=0))
    assert np.diff(inked).max() == 1


def test_chinese_is_drawn_and_wraps_without_blanks(typeface):
    text = with_font_for(typeface, "生日快乐")
    assert not np.array_equal(ink(typeface, text[0]), ink(typeface, text[1]))
    assert typeface.render(text, WHITE, wrap=90).width <= 90
    assert lettering(legible(text), (100, 100)).height > 1.8 * lettering(text, BOX).height


def test_with_no_font_the_cause_is_named(typeface, monkeypatch):
    monkeypatch.setattr(module, "_system_font_with", lambda letter: None)
    monkeypatch.setattr(module, "_font_with", module._font_with.__wrapped__)
    assert typeface.size("世界") == typeface.size("[no font for Chinese]")
    with pytest.raises(UsageError, match="install one for Chinese"):
        legible("Hello 世界")
