"""The pattern browser, and the prompts for a file's name and a generation."""

import numpy as np
import pygame

from galaxies import folders
from galaxies.life.arrays import Mask
from galaxies.text import printable
from galaxies.ui.actions import Action
from galaxies.ui.library import Item, Preview, shrunk
from galaxies.ui.overlays.style import ACCENT, BLUE, QUIET, RAISED, TEXT, WARNING, Colour, Sprite, Style
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.going import GoPrompt
from galaxies.ui.tools.saving import SavePrompt

_SMALLEST_ROUND_CELL = 7


def browser_sprite(style: Style, browser: Browser) -> Sprite:
    em, padding = style.em, style.padding
    surface = style.panel(min(style.room.width, 48 * em), min(style.room.height, 33 * em))
    inner = surface.get_rect().inflate(-2 * padding, -2 * padding)
    field = _draw_field(style, surface, inner, browser.query, "Type to search")
    footer = pygame.Rect(inner.left, inner.bottom - style.line + padding // 2, inner.width, style.line)
    place = f"{browser.selected + 1} of {len(browser.items)}" if browser.items else "Nothing matches"
    footer.width -= style.write(surface, place, footer, QUIET, align="midright").width + em
    style.write(surface, "Up and Down choose · Enter picks up · Esc closes", footer, QUIET)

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


def prompt_sprite(style: Style, prompt: SavePrompt) -> Sprite:
    padding, line = style.padding, style.line
    surface = style.panel(min(style.room.width, 34 * style.em), 2 * padding + 4 * line + 3 * style.em // 2)
    row = pygame.Rect(padding, padding, surface.width - 2 * padding, line)
    style.write(surface, "Save the pattern", row, TEXT, style.large)
    field = _draw_field(style, surface, row.move(0, line + style.em // 2), prompt.name, "A name")
    row.top = field.bottom + style.em // 2
    if prompt.is_confirming:
        style.write(surface, f"{printable(prompt.path.name)} already exists.", row, WARNING)
        style.write(surface, "Y overwrites it · N goes back", row.move(0, line), WARNING, style.bold)
    else:
        style.write(surface, "As .rle, or end it in .mc, .cells, .lif, .seed, .txt or .grid", row, QUIET)
        style.write(
            surface, f"Enter saves in {printable(folders.abbreviated(prompt.path.parent))}", row.move(0, line), QUIET
        )
    return Sprite(surface, style.centred(surface), buttons=())


def going_sprite(style: Style, prompt: GoPrompt) -> Sprite:
    padding, line = style.padding, style.line
    surface = style.panel(min(style.room.width, 26 * style.em), 2 * padding + 3 * line + 3 * style.em // 2)
    row = pygame.Rect(padding, padding, surface.width - 2 * padding, line)
    style.write(surface, prompt.title, row, TEXT, style.large)
    below = row.move(0, line + style.em // 2)
    if prompt.journey:
        field = pygame.Rect(below.topleft, (row.width, line + style.em // 2))
        bar = field.inflate(0, style.em // 2 - field.height)
        style.box(surface, bar, RAISED)
        style.box(surface, pygame.Rect(bar.topleft, (max(bar.height, prompt.share * bar.width), bar.height)), ACCENT)
    else:
        field = _draw_field(style, surface, below, prompt.text, "Such as 5000, 1e9 or 2^30")
    row.top = field.bottom + style.em // 2
    style.write(surface, prompt.problem or prompt.advice, row, WARNING if prompt.problem else QUIET)
    return Sprite(surface, style.centred(surface), buttons=())


def _choosing(browser: Browser, item: Item) -> Action:
    return lambda _: browser.choose(item)


def _draw_field(style: Style, surface: pygame.Surface, at: pygame.Rect, text: str, hint: str) -> pygame.Rect:
    field = pygame.Rect(at.topleft, (at.width, style.line + style.em // 2))
    style.box(surface, field, RAISED)
    inner = field.inflate(-style.em, -style.em // 2)
    while len(text) > 1 and style.plain.size(text)[0] > inner.width - style.em:
        text = "…" + text[2:] if len(text) > 2 else "…"
    written = style.write(surface, text or f" {hint}", inner, TEXT if text else QUIET)
    surface.fill(ACCENT, (written.right + 1 if text else inner.left, inner.top + 2, style.stroke, inner.height - 4))
    return field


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
    words = style.rendered(printable(preview.description)[:200], TEXT, style.plain, pane.width)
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
