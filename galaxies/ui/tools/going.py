"""Going to a generation: ask which, and then show the way there until it arrives or is stopped."""

from galaxies.life.open_universe import LAST_GENERATION
from galaxies.show import going_back
from galaxies.show.journey import Journey
from galaxies.show.show import Show
from galaxies.show.timeline import Way
from galaxies.text import whole_number
from galaxies.ui.tools.dialog import Prompt


class GoPrompt(Prompt):
    title, example = "Go to a generation", "Such as 5000, 1e9 or 2^30"

    def __init__(self, show: Show) -> None:
        super().__init__()
        self._show = show
        self.journey: Journey | None = None
        self._has_gone_back = False

    @property
    def advice(self) -> str:
        if self.journey:
            return f"At {self.journey.reached:,} · Esc stops here"
        return f"This is {self._show.universe.generation:,} · +100 goes on, and -100 back"

    @property
    def share(self) -> float | None:
        journey = self.journey
        return (journey.reached - journey.start) / max(1, journey.goal - journey.start) if journey else None

    def answer(self, key: str) -> bool:
        if key == "enter" and not self.journey and self.field.text.strip():
            self._read_goal()
        return key == "enter" or self.journey is not None

    def set_out(self, goal: int) -> None:
        self._show.clock.paused = True
        self.journey, self.title = Journey(self._show, goal, keeps_ages=self._has_gone_back), f"Going to {goal:,}"

    def work(self) -> bool:
        if self.journey and self.journey.advance():
            self.is_finished = True
        return self.journey is not None

    def close(self) -> None:
        if self.journey:
            self.journey.stop()
            if not self._show.limit:
                self._show.events.note(f"Generation {self._show.universe.generation:,}, paused. Space runs on")

    def _read_goal(self) -> None:
        now, words = self._show.universe.generation, self.field.text.strip()
        sign = words[0] if words.startswith(("+", "-")) else ""
        if (count := whole_number(words.removeprefix(sign))) is None:
            self.problem = "That is not a whole number, such as 5000 or 1e9"
            return
        goal = {"": count, "+": now + count, "-": now - count}[sign]
        if not 0 <= goal <= LAST_GENERATION:
            self.problem = f"Generations go from 0 to {LAST_GENERATION:,}"
        elif goal >= now:
            self.set_out(goal)
        elif way := self._way_back_to(goal):
            going_back.go_back(self._show, way)
            self._has_gone_back = True
            self.set_out(goal)
        else:
            self.problem = f"Generation {goal:,} is further back than is kept"

    def _way_back_to(self, goal: int) -> Way | None:
        """With no scene to sow it, a run can be made again from its beginning."""
        show, timeline = self._show, self._show.history.timeline
        way = timeline.way_back(show.universe, show.universe.generation - goal)
        if way and way.place.generation + way.onward == goal:
            return way
        home = timeline.way_home(show.universe)
        is_replayable = home and home.place.stretch.start and not home.place.stretch.start.moment
        return home if home and is_replayable and home.place.generation <= goal else None
