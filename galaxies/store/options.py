"""The table of the show's options. The flags of the show and of `render`, and the config file's keys, come from it."""

from enum import Enum

from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, SLOWEST_SPEED
from galaxies.director.camera import CAMERA_STYLES
from galaxies.director.scenes import SCENES
from galaxies.light.looks import LOOKS, NEBULA
from galaxies.light.palettes import DRIFT, PALETTES
from galaxies.store import values
from galaxies.store.option import EDGES, UNIVERSE_OPTIONS, Option

DEFAULT_VOLUME, DEFAULT_REACT = 60, 40
SHORTEST_SCENE = 5  # Seconds.
PAINTERS = ("auto", "gl", "software")
ECO_CHOICES = ("auto", "on", "off")


class Group(Enum):
    WINDOW = "the window"
    UNIVERSE = "the universe"
    PICTURE = "the picture"
    SOUND = "the sound"
    RESULTS = "the results"
    UNATTENDED = "unattended viewing"


# Not a key of the config file, but it overrules some.
PATTERN_OVERRULES = ("scene", "words", "shape", "dimensions", "rule", "autopilot", "resume")

# fmt: off
GROUPS = {
    Group.WINDOW: (
        Option("windowed", "a resizable window, not full screen", overrules=("mini", "screensaver")),
        Option("mini", "a small window, always on top", default=False, overrules=("screensaver",)),
        Option("display", "which monitor, from 0 (all for a screensaver)", values.monitor, "N|all", default=0),
        Option("eco", "spare the battery; auto is on while unplugged", values.one_of(ECO_CHOICES),
               "|".join(ECO_CHOICES), default="auto"),
    ),
    Group.UNIVERSE: (
        *UNIVERSE_OPTIONS,
        EDGES,
        Option("cell", "pixels a cell; any board then just fills the picture", values.whole(1, 256), "PX"),
        Option("speed", f"generations a second ({DEFAULT_SPEED})", values.number(SLOWEST_SPEED, FASTEST_SPEED), "N",
               default=DEFAULT_SPEED, is_remembered=True),
        Option("paused", "start paused", default=False, is_remembered=True),
        Option("autopilot", "stage one scene after another (on)", is_remembered=True),
        Option("scene", f"the first scene, or a list to play in turn: a .py file, {', '.join(SCENES)}",
               values.scenes_among(SCENES), "NAME[,NAME...]", overrules=("resume", "words", "shape")),
        Option("words", "life grows into a greeting", str, "TEXT", overrules=("resume", "scene", "shape")),
        Option("shape", "life grows into a picture's bright parts", values.path, "FILE",
               overrules=("resume", "scene", "words")),
        Option("hold", "stay on the first scene", default=False),
        Option("scene_time", "how long a scene lasts (about 2.5m)", values.duration_from(SHORTEST_SCENE), "TIME",
               overrules=("hold",)),
    ),
    Group.PICTURE: (
        Option("size", "in pixels", values.size, "WxH", overrules=("windowed",)),
        Option("fps", "frames a second (30, or 60 with OpenGL)", values.number(1, 240), "N"),
        Option("look", ", ".join(LOOKS), values.one_of(LOOKS), "NAME", default=NEBULA.name, is_remembered=True),
        Option("palette", f"{DRIFT}, a TOML file or one of {', '.join(PALETTES)}", str, "NAME|FILE|drift",
               default=DRIFT, is_remembered=True),
        Option("camera", "glide in films and with OpenGL, otherwise cuts", values.one_of(CAMERA_STYLES),
               "|".join(CAMERA_STYLES), is_remembered=True),
        Option("names", "captions for scenes and objects (on in the window)", default=True, is_remembered=True),
        Option("flame", "streaks of fire over the cells", default=False),
        Option("painter", "auto is OpenGL if there is a graphics card", values.one_of(PAINTERS), "|".join(PAINTERS),
               default="auto"),
        Option("background", "NAME is one of {backgrounds}", str, "drift|black|NAME|FILE|DIR",
               default=DRIFT, is_remembered=True),
    ),
    Group.SOUND: (
        Option("music", "your own file, folder or playlist", values.path, "PATH"),
        Option("shuffle", "play the tracks in a random order", default=False, is_remembered=True),
        Option("react", f"how strongly the light follows the music ({DEFAULT_REACT})", values.whole(0, 100), "0..100",
               default=DEFAULT_REACT, is_remembered=True),
        Option("volume", f"({DEFAULT_VOLUME})", values.whole(0, 100), "0..100",
               default=DEFAULT_VOLUME, is_remembered=True, overrules=("mute",)),
        Option("mute", "start at volume 0", default=False),
        Option("chimes", "soft notes for what happens on screen", default=False, is_remembered=True),
    ),
    Group.RESULTS: (
        Option("report", "write figures as JSON on exit", values.file_to_write, "FILE"),
        Option("force", "let an output replace a file of another kind", default=False),
    ),
    Group.UNATTENDED: (
        Option("resume", "carry on with the last universe", default=False,
               overrules=("scene", "words", "shape", "rng")),
        Option("sleep", "fade out and quit, as in 45m", values.duration, "TIME"),
        Option("quit_after", "quit with no fade", values.duration, "TIME"),
        Option("screensaver", "silent; any key, click or movement ends it", default=False),
    ),
}
# fmt: on
OPTIONS = {option.name: option for group in GROUPS.values() for option in group}
