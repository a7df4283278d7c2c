"""The numbers that the shaders share with `light`, so that each is written once."""

from galaxies.light import sky_background
from galaxies.light.nebula import beads, bulges, gas, points, shapes, soft_light

_NAMES = {
    shapes: "BEAD_COVER BEAD_PEAK BEAD_RADIUS DEEPENING KNOT_COVER KNOT_REACH LEAST_RADIUS "
    "PALE_FROM PALING ROUNDING SKIRT SKIRT_REACH SPIKED SPIKE_REACH WINGED WING_REACH",
    soft_light: "BLACK BLEACHING DARKENING DUST_ABOVE GRAZING HUE_KEEPING MIST_FADE SHOULDER THICKENING VEILING",
    points: "NEAR_FADE OVERLAP_DIMMING UNCROWDED_SIDE",
    gas: "EDGE_ON GREENING",
    bulges: "FLATNESS",
    sky_background: "HIDING PICTURE_WIDTH",
}
_COUNTS = {"BULGES": 2 * bulges.MOST_BULGES, "SHELLS": len(bulges.SHELLS), "MIST_LAYERS": len(soft_light.MIST_LAYERS)}


def declarations() -> str:
    """Return the numbers as GLSL."""
    numbers = {name: getattr(module, name) for module, names in _NAMES.items() for name in names.split()}
    lines = [f"const int {name} = {count};" for name, count in _COUNTS.items()]
    for name, value in (numbers | {"SETTLED": beads.SETTLED_BITS}).items():
        is_pair = isinstance(value, tuple)
        lines.append(f"const vec2 {name} = vec2{value};" if is_pair else f"const float {name} = {float(value)};")
    return "\n".join(lines)
