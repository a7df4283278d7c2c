"""The pattern browser, and the dialogs that ask a question."""

from functools import partial

import numpy as np
import pygame

from galaxies.geometry.arrays import Mask
from galaxies.life.pattern import Pattern
from galaxies.system import folders
from galaxies.text import printable
from galaxies.ui.actions import Action
from galaxies.ui.keys import press
from galaxies.ui.library import Item, Preview, shrunk
from galaxies.ui.overlays.style import ACCENT, BLUE, QUIET, RAISED, TEXT, WARNING, Colour, Sprite, Style
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.dialog import Prompt, TextField
from galaxies.ui.tools.prompts import Offer, SavePrompt

_SMALLEST_ROUND_CELL = 7
_OTHER_SUFFIXES = ".mc, .cells, .lif, .seed, .txt or .grid"


def browser_sprite(style: Style, browser: Browser) -> Sprite:
    em, padding = style.em, style.padding
    surface = style.panel(min(style.room.width, 48 * em), min(style.room.height, 33 * em))
    inner = surface.get_rect().inflate(-2 * padding, -2 * padding)
    field = _draw_field(style, surface, inner, browser.field, "Type to search")
    footer = pygame.Rect(inner.left, inner.bottom - style.line + padding // 2, inner.width, style.line)
    place = f"{browser.selected + 1} of {len(browser.items)}" if browser.items else "Nothing matches"
    footer.width -= style.write(surface, place, footer, QUIET, align="midright").width + em
    if browser.is_confirming or browser.problem:
        style.write(surface, printable(browser.problem) or "Y deletes it for good · N keeps it", footer, WARNING)
    elif browser.drawing:
        style.write(surface, "Enter opens it · Delete removes it · Esc closes", footer, QUIET)
    else:
        style.write(surface, "Enter picks up · Shift+Enter opens as the universe · Esc closes", footer, QUIET)

    top = field.bottom + padding // 2
    body = pygame.Rect(inner.left, top, inner.width, footer.top - top - padding // 4)
    list_width = body.width * 3 // 5 if body.width > 28 * em else body.width
    visible = max(1, body.height // (2 * em))
    first = max(0, min(browser.selected - visible // 2, len(browser.items) - visible))
    buttons = []
    selected = browser.preview(browser.items[browser.selected]) if browser.items else None  # It is read first.
    for index, item in enumerate(browser.items[first : first + visible]):
        rect = pygame.Rect(body.left, body.top + index * (body.height // visible), list_width, body.height // visible)
        _draw_item(
            style, surface, rect, item.name, browser.preview(item), is_selected=first + index == browser.selected
        )
        buttons.append((rect, _choosing(browser, item)))
    if selected and list_width < body.width:
        pane = pygame.Rect(body.left + list_width + padding, body.top, body.width - list_width - padding, body.height)
        _draw_details(style, surface, pane, selected)
    return Sprite(surface, style.centred(surface), buttons=tuple(buttons))


def save_sprite(style: Style, prompt: SavePrompt) -> Sprite:
    padding, line = style.padding, style.line
    surface = style.panel(min(style.room.width, 34 * style.em), 2 * padding + 4 * line + 3 * style.em // 2)
    row = pygame.Rect(padding, padding, surface.width - 2 * padding, line)
    style.write(
        surface, f"Save the {'selection' if isinstance(prompt.cells, Pattern) else 'pattern'}", row, TEXT, style.large
    )
    field = _draw_field(style, surface, row.move(0, line + style.em // 2), prompt.field, "A name")
    row.top = field.bottom + style.em // 2
    if prompt.is_confirming:
        style.write(surface, f"{printable(prompt.path.name)} already exists.", row, WARNING)
        style.write(surface, "Y overwrites it · N goes back", row.move(0, line), WARNING, style.bold)
    else:
        style.write(surface, f"As {prompt.usual_suffix}, or end it in {_OTHER_SUFFIXES}", row, QUIET)
        style.write(
            surface, f"Enter saves in {printable(folders.abbreviated(prompt.path.parent))}", row.move(0, line), QUIET
        )
    return Sprite(surface, style.centred(surface), buttons=())


def prompt_sprite(style: Style, prompt: Prompt) -> Sprite:
    padding, line = style.padding, style.line
    width = min(style.room.width, 28 * style.em)
    colour = WARNING if prompt.problem else QUIET
    remark = style.plain.render(printable(prompt.problem or prompt.advice)[:200], colour, max(1, width - 2 * padding))
    surface = style.panel(width, 2 * padding + 2 * line + remark.height + 2 * style.em)
    row = pygame.Rect(padding, padding, width - 2 * padding, line)
    style.write(surface, prompt.title, row, TEXT, style.large)
    field = pygame.Rect(padding, row.bottom + style.em // 2, row.width, line + style.em // 2)
    if prompt.progress is None:
        _draw_field(style, surface, field, prompt.field, prompt.example)
    else:
        bar = field.inflate(0, style.em // 2 - field.height)
        style.box(surface, bar, RAISED)
        style.box(surface, pygame.Rect(bar.topleft, (max(bar.height, prompt.progress * bar.width), bar.height)), ACCENT)
    surface.blit(remark, (padding, field.bottom + style.em * 3 // 4))
    return Sprite(surface, style.centred(surface), buttons=())


def offer_sprite(style: Style, offer: Offer) -> Sprite:
    padding, line = style.padding, style.line
    width = min(style.room.width, 28 * style.em)
    reason = style.plain.render(f"{printable(offer.reason)[:300]}.", TEXT, max(1, width - 2 * padding))
    surface = style.panel(width, 2 * padding + 2 * line + reason.height + 2 * style.em)
    row = pygame.Rect(padding, padding, width - 2 * padding, line)
    style.write(surface, "Open it as the universe?", row, TEXT, style.large)
    below = surface.blit(reason, (padding, row.bottom + style.em // 2)).bottom + style.em
    buttons = []
    for place, (words, key, colour) in enumerate(
        (("Enter opens it", "enter", ACCENT), ("Esc leaves it", "escape", TEXT))
    ):
        rect = pygame.Rect(
            padding + place * (row.width + style.em) // 2, below, (row.width - style.em) // 2, line + style.em // 2
        )
        style.box(surface, rect, RAISED)
        style.write(surface, words, rect, colour, style.bold, "center")
        buttons.append((rect, partial(press, key=key)))
    return Sprite(surface, style.centred(surface), buttons=tuple(buttons))


def _choosing(browser: Browser, item: Item) -> Action:
    return lambda _: browser.choose(item, False)


def _draw_field(style: Style, surface: pygame.Surface, at: pygame.Rect, field: TextField, hint: str) -> pygame.Rect:
    """Draw a text field, and return its box.

    Text that does not fit is cut from the left, as far as the caret, and then from the right.
    """
    box = pygame.Rect(at.topleft, (at.width, style.line + style.em // 2))
    style.box(surface, box, RAISED)
    inner = box.inflate(-style.em, -style.em // 2)
    before, after = field.text[: field.caret], field.text[field.caret :]
    while len(before) > 1 and style.plain.size(before)[0] > inner.width - 2 * style.em:
        before = "…" + before[2:]
    style.write(surface, before + after or f" {hint}", inner, TEXT if field.text else QUIET)
    surface.fill(ACCENT, (inner.left + style.plain.size(before)[0], inner.top + 2, style.stroke, inner.height - 4))
    return box


def _draw_item(
    style: Style, surface: pygame.Surface, rect: pygame.Rect, name: str, preview: Preview, is_selected: bool
) -> None:
    if is_selected:
        style.box(surface, rect, RAISED)
    thumbnail = pygame.Rect(
        rect.left + style.em // 3, rect.top + style.em // 4, 5 * style.em // 2, rect.height - style.em // 2
    )
    _draw_pattern(surface, thumbnail, preview.thumbnail, ACCENT if is_selected else BLUE, style.em // 4)
    words = pygame.Rect(thumbnail.right + style.em // 2, rect.top, rect.right - thumbnail.right - style.em, rect.height)
    words.width -= style.write(surface, preview.kind, words, QUIET, align="midright").width + style.em // 2
    style.write(surface, printable(name), words, TEXT, style.bold if is_selected else None)


def _draw_details(style: Style, surface: pygame.Surface, pane: pygame.Rect, preview: Preview) -> None:
    words = style.plain.render(printable(preview.description)[:200], TEXT, pane.width)
    height = min(words.height, pane.height - style.line)
    picture = pygame.Rect(
        pane.topleft, (pane.width, min(pane.width, pane.height - height - style.line) - style.em // 2)
    )
    if picture.height > style.em:
        _draw_pattern(surface, picture, preview.thumbnail, ACCENT, 3 * style.em // 2)
    top = max(pane.top, picture.bottom + style.em // 2)
    style.write(surface, preview.size, pygame.Rect(pane.left, top, pane.width, style.line), QUIET)
    surface.blit(words, (pane.left, top + style.line), (0, 0, pane.width, height))


def _draw_pattern(surface: pygame.Surface, rect: pygame.Rect, cells: Mask | None, colour: Colour, largest: int) -> None:
    if cells is None or min(rect.size) < 1:
        return
    fit = min(rect.width / cells.shape[1], rect.height / cells.shape[0], largest)
    side, cells = max(1, int(fit)), cells if fit >= 1 else shrunk(cells, fit)
    left, top = rect.centerx - cells.shape[1] * side // 2, rect.centery - cells.shape[0] * side // 2
    drawn = side - 1 if side > 2 else side
    if side >= _SMALLEST_ROUND_CELL:
        for y, x in np.argwhere(cells).tolist():
            square = pygame.Rect(left + x * side, top + y * side, drawn, drawn)
            pygame.draw.aacircle(surface, colour, square.center, 0.42 * side)
        return
    opacity = np.kron(cells, np.pad(np.full((drawn, drawn), 255, np.uint8), (0, side - drawn)))
    squares = pygame.Surface(opacity.shape[::-1], pygame.SRCALPHA)
    squares.fill(colour)
    pygame.surfarray.pixels_alpha(squares)[:] = opacity.T
    surface.blit(squares, (left, top))
