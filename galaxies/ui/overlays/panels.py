"""The menu, and the read-outs with their graph and buttons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from galaxies.life.rules.notation import title_of
from galaxies.show.active_universe import GRAPH_LENGTH
from galaxies.show.show import Show
from galaxies.ui import actions, editing_actions
from galaxies.ui.actions import Action
from galaxies.ui.menu import ROWS, Menu
from galaxies.ui.overlays.style import ACCENT, BLUE, QUIET, RAISED, TEXT, VIOLET, Colour, Sprite, Style
from galaxies.ui.tools.selection import Selection

_MENU_WIDTH, _MENU_NAMES_WIDTH = 24, 7  # In ems.
_TALLEST_MENU_ROW = 1.8  # In ems.


def menu_sprite(style: Style, menu: Menu, values: Sequence[str]) -> Sprite:
    """Draw the menu to one side, so that what it changes can be seen.

    A window too small for all the rows shows those round the selected one.
    """
    em, padding = style.em, style.padding // 2
    height = style.room.height - 2 * padding
    line = max(em, min(round(_TALLEST_MENU_ROW * em), height // len(ROWS)))
    visible = max(1, min(len(ROWS), height // line))
    first = max(0, min(menu.selected - visible // 2, len(ROWS) - visible))
    has_footer = height >= (visible + 1) * line
    surface = style.panel(min(style.room.width, _MENU_WIDTH * em), (visible + has_footer) * line + 2 * padding)
    buttons = []
    for index in range(first, first + visible):
        row = pygame.Rect(padding, padding + (index - first) * line, surface.width - 2 * padding, line)
        is_selected = index == menu.selected
        if is_selected:
            style.box(surface, row, RAISED)
        name = pygame.Rect(row.left + em // 2, row.top, min(_MENU_NAMES_WIDTH * em, row.width // 3 + em), line)
        back = pygame.Rect(name.right, row.top, 3 * em // 2, line)
        on = back.move_to(right=row.right)
        value = pygame.Rect(back.right, row.top, on.left - back.right, line)
        style.write(surface, ROWS[index].name, name, TEXT if is_selected else QUIET)
        style.write(surface, values[index], value, ACCENT if is_selected else TEXT, style.bold, "center")
        for rect, way in ((back, -1), (on, 1)):
            _draw_arrow(surface, rect, way, em, ACCENT if is_selected else QUIET)
        buttons += [(back, _changing(menu, index, -1)), (value.union(on), _changing(menu, index, 1))]
    if has_footer:
        footer = pygame.Rect(padding, padding + visible * line, surface.width - 2 * padding, line)
        style.write(surface, "Arrows choose · Enter closes", footer, QUIET, align="center")
    return Sprite(surface, surface.get_rect(midright=style.room.midright).topleft, buttons=tuple(buttons))


def readouts_sprite(style: Style, show: Show, figures: dict[str, str], has_flame: bool) -> Sprite:
    """Draw the read-outs, the population graph and the buttons."""
    is_small = style.is_low
    padding, line = min(style.padding, style.em), style.em + 3 if is_small else style.line
    gap, button_height = style.em // 4, line + style.em // 6
    below_figures = 2 * (button_height + gap) + line + 2 * padding
    figures = dict(list(figures.items())[: max(2, (style.room.height - below_figures - padding) // line)])
    row = pygame.Rect(padding, padding * 3 // 4, 19 * style.em, line)
    graph_top = row.top + len(figures) * line + padding // 3
    graph = pygame.Rect(padding, graph_top, row.width, line * (1 if is_small else 2) - padding // 3)
    bar = pygame.Rect(padding, graph.bottom + padding * 2 // 3, row.width, button_height)
    surface = style.panel(row.right + padding, bar.bottom + gap + button_height + padding)
    for name, value in figures.items():
        taken = style.write(surface, name, row, QUIET).width + style.em // 2
        colour = VIOLET if name == "Purple" and show.universe.purple_living else TEXT
        style.write(
            surface,
            value,
            pygame.Rect(row.left + taken, row.top, row.width - taken, line),
            colour,
            style.bold,
            "midright",
        )
        row.top += line
    _draw_graph(surface, graph, np.array(show.population_log.populations, float), style.stroke)

    buttons = []
    for controls in _controls(show, has_flame):
        left, pitch = 0, (bar.width + gap) / sum(control.width for control in controls)
        for name, action, is_on, width in controls:
            rect = pygame.Rect(bar.left + round(left * pitch), bar.top, width * pitch - gap, bar.height)
            style.box(surface, rect, RAISED)
            style.write(surface, name, rect, ACCENT if is_on else TEXT, style.bold, "center")
            buttons.append((rect, action))
            left += width
        bar.top += button_height + gap
    return Sprite(surface, style.room.topleft, buttons=tuple(buttons))


def figures_of(show: Show, selection: Selection | None) -> dict[str, str]:
    """Return the read-outs by label. Those that matter most come first, as a small window has no room for all."""
    universe, population, period = show.universe, show.population_log.populations[-1], show.population_log.period
    purple = universe.purple_population
    state = "living" if universe.purple_living else "dormant"
    unknown = "unknown after a leap" if show.population_log.has_jumped else "not repeating"
    lacks_ages = show.plane and show.plane.universe.is_far and not show.plane.universe.knows_all_ages
    return {
        "Generation": f"{universe.generation:,}",
        "Population": f"{population:,}",
        **(selection.facts() if selection else {}),
        "Average age": "known only close up" if lacks_ages else f"{universe.average_age:,.1f}",
        "Purple": f"{purple / population:.1%}, {state}" if purple else "none",
        "Period": "empty" if not population else {None: unknown, 1: "1, still"}.get(period, f"{period}"),
        "Rule": title_of(universe.rule),
        "Speed": f"{show.clock.speed:,.10g} a second",
    }


def _changing(menu: Menu, row: int, way: int) -> Action:
    return lambda _: menu.change(row, way)


def _draw_arrow(surface: pygame.Surface, rect: pygame.Rect, way: int, em: int, colour: Colour) -> None:
    (x, y), half = rect.center, em / 4
    corners = [(x - way * half / 2, y - half), (x + way * half / 2, y), (x - way * half / 2, y + half)]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)


class _Control(NamedTuple):
    """A button under the read-outs."""

    name: str
    action: Action
    is_on: bool = False
    width: int = 4  # Beside the others of its row.


def _controls(show: Show, has_flame: bool) -> tuple[list[_Control], list[_Control]]:
    time = [
        _Control("Rewind", editing_actions.rewind, width=5),
        _Control("Back", editing_actions.step_back),
        _Control("Step", actions.step),
        _Control("Start", actions.start, is_on=not show.clock.paused),
        _Control("Stop", actions.stop, is_on=show.clock.paused),
    ]
    return time, [
        _Control("Reset to random cells", actions.reset, width=13),
        _Control("Flame", actions.toggle_flame, has_flame, 8),
    ]


def _draw_graph(surface: pygame.Surface, rect: pygame.Rect, populations: np.ndarray, stroke: int) -> None:
    middle = (populations.max() + populations.min()) / 2
    spread = max(np.ptp(populations), 0.1 * middle, 2)
    xs = rect.right - 1 - np.arange(len(populations))[::-1] * (rect.width - 1) / (GRAPH_LENGTH - 1)
    ys = rect.centery - (populations - middle) / spread * (rect.height - 4)
    pygame.draw.line(surface, RAISED, rect.bottomleft, rect.bottomright, stroke)
    if len(populations) > 1:
        points = np.column_stack((xs, ys))
        pygame.draw.polygon(surface, (20, 34, 68, 236), [*points.tolist(), (xs[-1], rect.bottom), (xs[0], rect.bottom)])
        for offset in range(stroke):
            pygame.draw.aalines(surface, BLUE, False, (points + np.array((0, offset))).tolist())
    pygame.draw.aacircle(surface, ACCENT, (xs[-1], ys[-1]), 2 * stroke)
