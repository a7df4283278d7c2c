"""How loud things are, in the window and in a film alike."""

from galaxies.sound.settings import SoundSettings

RATE = 44_100
FADE_IN_SECONDS = 1.5
RAMP_SECONDS = 0.5  # From full volume to silence. A jump would click.
QUIETEST = 1 / 128  # The mixer has no step between this and silence.
_ROOM_FOR_CHIMES = 0.8


def loudness(sound: SoundSettings) -> float:
    """Curved, so that each step of the volume sounds about as big as the last."""
    return 0.0 if sound.paused or not sound.volume else max(QUIETEST, float((sound.volume / 100) ** 1.5))


def music_gain(sound: SoundSettings) -> float:
    """Even a track at full scale cannot clip when chimes ring over it."""
    return loudness(sound) * (_ROOM_FOR_CHIMES if sound.chimes else 1)


def towards(value: float, target: float, most: float) -> float:
    return min(max(target, value - most), value + most)
