"""The read-outs, with their graph and buttons."""

from typing import NamedTuple

import numpy as np
import pygame

from galaxies.life.rules.notation import title_of
from galaxies.show.active_universe import GRAPH_LENGTH
from galaxies.show.show import Show
from galaxies.ui import actions, editing_actions
from galaxies.ui.actions import Action
from galaxies.ui.overlays.style import ACCENT, BLUE, QUIET, RAISED, TEXT, VIOLET, Sprite, Style
from galaxies.ui.tools.selection import Selection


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
