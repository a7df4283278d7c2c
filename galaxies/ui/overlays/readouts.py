"""The read-outs, the population graph and the buttons."""

import numpy as np
import pygame

from galaxies.show.census import GRAPH_LENGTH
from galaxies.show.show import Show
from galaxies.ui import actions
from galaxies.ui.overlays.style import ACCENT, BLUE, QUIET, RAISED, TEXT, VIOLET, Sprite, Style


def readouts_sprite(style: Style, show: Show, has_flame: bool) -> Sprite:
    figures = _figures(show)
    padding, line = min(style.padding, style.em), style.line if style.window.height > 400 else style.line - 2
    row = pygame.Rect(padding, padding * 3 // 4, 17 * style.em, line)
    graph = pygame.Rect(padding, row.top + len(figures) * line + padding // 3, row.width, line * 2 - padding // 3)
    bar = pygame.Rect(padding, graph.bottom + padding * 2 // 3, row.width, style.line + style.em // 6)
    surface = style.panel(row.right + padding, bar.bottom + padding)
    for name, value in figures.items():
        style.write(surface, name, row, QUIET)
        is_lit = name == "Purple" and show.universe.purple_living
        style.write(surface, value, row, VIOLET if is_lit else TEXT, style.bold, "midright")
        row.top += line
    _draw_graph(surface, graph, np.array(show.census.populations), style.stroke)

    controls = (
        ("Start", actions.start, not show.clock.paused),
        ("Stop", actions.stop, show.clock.paused),
        ("Step", actions.step, False),
        ("Reset", actions.reset, False),
        ("Flame", actions.toggle_flame, has_flame),
    )
    buttons, gap = [], style.em // 4
    pitch = (bar.width + gap) / len(controls)
    for index, (name, action, is_on) in enumerate(controls):
        rect = pygame.Rect(bar.left + round(index * pitch), bar.top, pitch - gap, bar.height)
        style.box(surface, rect, RAISED)
        style.write(surface, name, rect, ACCENT if is_on else TEXT, style.bold, "center")
        buttons.append((rect, action))
    return Sprite(surface, style.room.topleft, buttons=tuple(buttons))


def _figures(show: Show) -> dict[str, str]:
    universe, population, period = show.universe, show.census.populations[-1], show.census.period
    purple = universe.purple_population
    state = "living" if universe.purple_living else "dormant"
    unknown = "unknown after a leap" if show.census.is_leaping else "not repeating"
    return {
        "Generation": f"{universe.generation:,}",
        "Population": f"{population:,}",
        "Average age": "known only close up" if show.camera.view.block > 1 else f"{universe.average_age:,.1f}",
        "Purple": f"{purple / population:.1%}, {state}" if purple else "none",
        "Period": "empty" if not population else {None: unknown, 1: "1, still"}.get(period, f"{period}"),
    }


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
