"""Making a universe from a pattern, or from another universe under a new rule."""

import math
from dataclasses import dataclass, replace

from galaxies.camera.patches import is_thick, patch_for
from galaxies.camera.tracker import scale_for
from galaxies.errors import PatternError
from galaxies.geometry.boxes import MAX_SIDE
from galaxies.geometry.view import Point, Pose
from galaxies.life.open_universe import LAST_GENERATION, OpenUniverse, universe_from
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.quadtree import packed, unpacked
from galaxies.life.plane_cells import plane_cells_of
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.life.universe import Universe
from galaxies.patterns.formats.source import expanded
from galaxies.settings.table import Settings
from galaxies.text import counted

_ROOM_TO_GROW = 100  # Cells.
_SEEN_AT_THE_USUAL_PACE = 400  # Cells a side.
_CELLS_A_PACE = 45  # At the most, a spaceship crosses the pattern in about six seconds.
# Times the usual speed. Many single steps cost more than a few long jumps.
_FASTEST_BY_STEPS, _SLOWEST_BY_JUMPS = 8, 128
_CELLS_STEPPED = 80_000  # The population times the pace, at most.


@dataclass(frozen=True)
class Opening:
    """A pattern, and the choices that make a universe of it. Whatever is not chosen is the pattern's own."""

    pattern: Pattern
    rule: Rule | None = None
    dimensions: Point | None = None
    edges: str | None = None
    cell: int | None = None

    @classmethod
    def of(cls, pattern: Pattern, settings: Settings) -> "Opening":
        rule = settings.rule[0] if settings.rule else None
        return cls(pattern, rule, settings.board_size, settings.board_edges, settings.cell)

    @property
    def pace(self) -> int:
        """How many times as fast as usual the pattern must run for anything to be seen of it from far off."""
        side = self.pattern.box.longer_side
        wanted = 1 if self.cell else min((side / _SEEN_AT_THE_USUAL_PACE) ** 1.5, side / _CELLS_A_PACE)
        if self.is_on_the_plane and can_use_hashlife(self._rule) and 3 * wanted >= _SLOWEST_BY_JUMPS:
            wanted = max(wanted, _SLOWEST_BY_JUMPS)
        else:
            wanted = min(wanted, _FASTEST_BY_STEPS, _CELLS_STEPPED / max(1, self.pattern.population))
        return 2 ** round(math.log2(max(1, wanted)))

    @property
    def is_on_the_plane(self) -> bool:
        """Whether the pattern opens on the open plane, and not on a board.

        Under B0 the plane would fill, so there a pattern gets a torus unless the plane is asked for.
        """
        if self.edges:
            return self.edges == "none"
        return not (self.dimensions or self.pattern.board or 0 in self._rule.birth)

    @property
    def wraps(self) -> bool:
        """Whether any board that it opens on is a torus."""
        own = self.pattern.board
        return self.edges == "wrap" if self.edges else not own or own.wrap

    def universe(self, size: Point) -> tuple[Universe, list[str]]:
        """Return the universe for a picture of `size`, and any warnings. Raises PatternError or RuleError."""
        pattern = self.pattern.under(self._rule)
        return self._on_the_plane(pattern, size) if self.is_on_the_plane else self._on_a_board(listed(pattern), size)

    @property
    def _rule(self) -> Rule:
        return self.rule or self.pattern.rule or LIFE

    def _on_the_plane(self, pattern: Pattern, size: Point) -> tuple[Universe, list[str]]:
        whole = plane_cells_of(pattern if can_use_hashlife(self._rule) else listed(pattern), self._rule)
        box = whole.box
        if max(-box.left, -box.top, box.right, box.bottom) > LAST_GENERATION:
            raise PatternError(f"the pattern reaches over {LAST_GENERATION:,} cells out; 'galaxies run' can run it")
        pose = Pose(*box.centre, self.cell or scale_for(box, size))
        patch = patch_for(pose, size, (box,), None, is_thick(pattern.population))
        return OpenUniverse(whole, patch), list(pattern.warnings)

    def _on_a_board(self, pattern: Pattern, size: Point) -> tuple[Universe, list[str]]:
        own = pattern.board
        chosen = self.dimensions or (own and (own.width, own.height))
        universe = Universe(*chosen or self._board_size(size), self._rule, "wrap" if self.wraps else "dead")
        cells = (pattern if chosen else replace(pattern, origin=Origin.ANYWHERE)).on_board(universe.board)
        inside = universe.extent.holds(cells)
        universe.sow(cells[inside], states=pattern.only(inside).states)
        lost = f"Left out {counted(int((~inside).sum()), 'cell')} beyond the {universe.width}x{universe.height} board"
        return universe, [*pattern.warnings, *([] if inside.all() else [lost])]

    def _board_size(self, size: Point) -> Point:
        """Return the size of a board that holds the pattern with room to grow, for a picture of `size`."""
        box = self.pattern.box
        if box.longer_side > MAX_SIDE:
            limit = f"a board is at most {MAX_SIDE:,} a side; leave it on the open plane"
            raise PatternError(f"the pattern is {box.width:,}x{box.height:,} cells, and {limit}")
        fitting = min(size[0] / (1.25 * box.width + _ROOM_TO_GROW), size[1] / (1.25 * box.height + _ROOM_TO_GROW))
        cell = self.cell or math.floor(fitting) or fitting
        width, height = (
            min(MAX_SIDE, max(1, int(pixels / cell), needed and needed + 2))
            for pixels, needed in zip(size, box[2:], strict=True)
        )
        return width, height


def under_rule(universe: Universe, rule: Rule) -> Universe:
    """Return a universe with the same cells, ages and purple, under `rule`.

    Dying cells stay only if the number of states does. Raises PatternError or RuleError.
    """
    layers, keeps_embers = universe.copy_layers(), rule.states == universe.rule.states
    beyond = layers.beyond
    if beyond:
        pattern = beyond.whole.pattern()
        if pattern.states is not None and not keeps_embers:
            pattern = replace(pattern.only(pattern.states == 1), states=None)
        if pattern.tree:  # Its squares remember their futures under the old rule.
            pattern = (
                replace(pattern, tree=unpacked(*packed(pattern.tree))) if can_use_hashlife(rule) else listed(pattern)
            )
        beyond = replace(beyond, whole=plane_cells_of(pattern, rule))
    embers = layers.ember_digits if keeps_embers else ()
    return universe_from(replace(layers, rule=rule, ember_digits=embers, beyond=beyond))


def listed(pattern: Pattern) -> Pattern:
    """Return `pattern` with its cells listed, and not in a tree. Raises PatternError if there are too many."""
    try:
        return expanded(pattern)
    except PatternError as error:
        raise PatternError(f"{error}, except on the open plane under a rule that HashLife can run") from None
