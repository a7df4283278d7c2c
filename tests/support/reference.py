"""A slow, obvious Life. Every fast path is held to it."""

import numpy as np


def neighbour_offsets(rule):
    reach = range(-rule.order, rule.order + 1)
    square = [(dx, dy) for dx in reach for dy in reach if dx or dy]
    return [(dx, dy) for dx, dy in square if rule.neighbourhood == "moore" or abs(dx) + abs(dy) <= rule.order]


def neighbours(mask, rule, wrap):
    """How many of each cell's neighbours are set, leaving out the cell itself."""
    (height, width), reach = mask.shape, rule.order
    padded = np.pad(mask.astype(np.int16), reach, "wrap" if wrap else "constant")
    return sum(padded[reach + dy :, reach + dx :][:height, :width] for dx, dy in neighbour_offsets(rule))


def next_states(states, rule, wrap):
    """Under a Generations rule, nothing is born where a cell is still dying."""
    lives = next_generation(states == 1, rule, wrap) & (states <= 1)
    return np.where(lives, 1, np.where(states > 0, (states.astype(int) + 1) % rule.states, 0)).astype(np.uint8)


def next_generation(alive, rule, wrap):
    if rule.table is not None:
        (height, width), padded = alive.shape, np.pad(alive.astype(int), 1, "wrap" if wrap else "constant")
        around = sum(padded[y:, x:][:height, :width] << 8 - 3 * y - x for y in range(3) for x in range(3))
        return np.array([rule.table >> number & 1 for number in range(512)], bool)[around]
    counts = neighbours(alive, rule, wrap) + (alive if rule.centre else 0)
    return np.where(alive, np.isin(counts, list(rule.survival)), np.isin(counts, list(rule.birth)))


def is_fertile(mask, rule):
    first = np.pad(mask, 3 * rule.order)
    second = next_generation(first, rule, wrap=True)
    return (next_generation(second, rule, wrap=True) & ~second & ~first).any()


class SlowUniverse:
    def __init__(self, width, height, rule, wrap):
        self.rule, self.wrap = rule, wrap
        self.alive, self.before, self.earlier, self.purple = np.zeros((4, height, width), bool)
        self.age = np.zeros((height, width), int)
        self.purple_living, self.barren_steps = False, 0

    @property
    def new(self):
        return self.alive & ~self.before & ~self.earlier

    def touches(self, mask):
        return mask | (neighbours(mask, self.rule, self.wrap) > 0)

    def step(self):
        alive = next_generation(self.alive, self.rule, self.wrap)
        purple = alive & self.touches(self.purple)
        if not self.purple_living:
            purple &= ~self.touches(self.alive & ~self.purple)
        self.age = np.where(alive & self.alive, self.age + 1, 0)
        self.alive, self.before, self.earlier, self.purple = alive, self.alive, self.before, purple
        self.barren_steps = 0 if (self.new & self.purple).any() else self.barren_steps + 1
        if self.barren_steps == 4:
            self.purple_living = False

    def place(self, mask, x, y, purple=False):
        height, width = self.alive.shape
        rows, columns = np.nonzero(mask)
        rows, columns = rows + y, columns + x
        kept = self.wrap | ((rows >= 0) & (rows < height) & (columns >= 0) & (columns < width))
        where = rows[kept] % height, columns[kept] % width
        self.alive[where], self.purple[where], self.age[where] = True, purple, 0
        if purple and is_fertile(mask, self.rule):
            self.purple_living, self.barren_steps = True, 0

    def erase(self, mask):
        self.alive[mask] = self.purple[mask] = self.age[mask] = 0

    def kill_purple(self):
        self.purple_living = False


def drawn(picture):
    """A mask from rows of . and o, parted by blanks."""
    return np.array([[mark == "o" for mark in row] for row in picture.split()])


def cell_set(cells):
    return set(map(tuple, np.asarray(cells).tolist()))


def shape_of(cells):
    return cell_set(cells - cells.min(axis=0)) if len(cells) else set()
