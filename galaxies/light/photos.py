"""Reading a picture as phones, cameras and scanners save them, at no more than the size that is wanted."""

import importlib
import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from galaxies.errors import GalaxiesError, cause
from galaxies.geometry.view import Point

HEIC_SUFFIXES = (".heic", ".heif", ".hif")
PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif", ".bmp", ".gif", ".tif", ".tiff", ".jp2"),
    *(".svg", ".svgz", *HEIC_SUFFIXES),
)
NEEDS_PLUGIN = "HEIC needs a plug-in; install it with: pip install pillow-heif"

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_MOST_PIXELS = 179_000_000  # Once a JPEG has been reduced. Pillow stops other formats at about the same.
_SAMPLES_A_PIXEL = 2  # That are kept for the last, smooth scaling.
_SIDEWAYS = (5, 6, 7, 8)  # Orientations in the Exif data.
_SVG_SIDE = 2560  # Pixels.


class _Jpeg(JpegImagePlugin.JpegImageFile):
    """A JPEG that is opened directly, so that it is not refused for its size. It is decoded at a fraction of that."""

    _has_ended = False

    def load_read(self, read_bytes: int) -> bytes:
        """Read some bytes, and supply the end marker that some phones leave out."""
        data = super().load_read(read_bytes)
        if data or self._has_ended:
            return data
        self._has_ended = True
        return _JPEG_END


def read_photo(path: Path, size: Point) -> Image.Image:
    """Return a picture's middle, upright and in sRGB, scaled to cover `size` unstretched. Raise GalaxiesError."""
    with _reading(path) as file:
        return _covering(file, size, "black")


def read_whole_photo(path: Path, longest_side: int, behind: str) -> Image.Image:
    """Return a picture as `read_photo` does, but uncropped. The colour `behind` shows where it is transparent."""
    with _reading(path) as file:
        if not isinstance(file, _Jpeg):
            file.load()
        width, height = (max(1, round(side * longest_side / max(file.size))) for side in file.size)
        return _covering(file, (height, width) if _orientation(file) in _SIDEWAYS else (width, height), behind)


@contextmanager
def _reading(path: Path) -> Iterator[Image.Image]:
    """Open a picture, and turn any failure while it is open into a GalaxiesError."""
    try:
        with warnings.catch_warnings(action="ignore"), _opened(path) as file:
            yield file
    except (UnidentifiedImageError, SyntaxError):
        raise GalaxiesError("it is not a picture") from None
    except Image.DecompressionBombError:
        raise GalaxiesError(
            f"it has over {_MOST_PIXELS // 10**6} million pixels; save it smaller, or as a JPEG"
        ) from None
    except GalaxiesError:
        raise
    except Exception as error:  # Pillow's decoders raise almost anything on a damaged file.
        raise GalaxiesError(cause(error)) from error


def _opened(path: Path) -> Image.Image:
    with path.open("rb") as file:
        start = file.read(16)
    if start.startswith(_JPEG_START):
        return _Jpeg(path)
    if path.suffix.lower() in (".svg", ".svgz"):
        return _rasterised(path)
    is_heic = start[4:].startswith(_HEIC_BRANDS)
    has_plugin = is_heic and _register_heic()
    try:
        return Image.open(path)
    except UnidentifiedImageError:
        if is_heic and not has_plugin:
            raise GalaxiesError(NEEDS_PLUGIN) from None
        raise


def _rasterised(svg: Path) -> Image.Image:
    """Rasterise an SVG. Text whose font is not on this computer is set in ours, as it would otherwise be left out."""
    from font_source_sans_pro import SourceSansPro
    from resvg_py import svg_to_bytes

    settings: dict[str, Any] = {"width": _SVG_SIDE, "height": _SVG_SIDE, "dpi": 96, "font_files": [SourceSansPro]}
    settings |= {
        f"{kind}_family": "Source Sans Pro" for kind in ("font", "serif", "sans_serif", "cursive", "monospace")
    }
    return Image.open(io.BytesIO(svg_to_bytes(svg_path=str(svg), **settings)))


def _register_heic() -> bool:
    for name in ("pillow_heif", "pi_heif"):
        with suppress(ImportError):
            importlib.import_module(name).register_heif_opener()
            return True
    return False


def _covering(file: Image.Image, size: Point, behind: str) -> Image.Image:
    if not isinstance(file, _Jpeg):
        file.load()  # Some formats are turned upright as they load.
    orientation = _orientation(file)
    width, height = size[::-1] if orientation in _SIDEWAYS else size
    scale = max(width / file.width, height / file.height)
    file.draft(None, (math.ceil(scale * file.width), math.ceil(scale * file.height)))
    if file.width * file.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    image = _in_eight_bits(file)
    if (factor := int(min(image.width / width, image.height / height) / _SAMPLES_A_PIXEL)) > 1:
        image = image.reduce(factor)
    image = ImageOps.fit(image, (width, height), Image.Resampling.BILINEAR)
    file.close()  # Only this frees its pixels.
    image = _in_srgb(image, file.info.get("icc_profile"), behind)
    image.info.clear()  # Its Exif data may be damaged, and would be written again.
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _orientation(file: Image.Image) -> int:
    try:
        return int(file.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged Exif data need not cost the picture.
        return 1


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Return the image with eight bits a channel, in a mode that can be scaled smoothly."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if image.mode == "F":
        return image.point(lambda value: value * 255).convert("L")
    if image.has_transparency_data:
        return (image if image.mode == "RGBA" else image.convert("RGBA")).convert("RGBa")
    return image if image.mode in ("RGB", "L", "CMYK", "LAB") else image.convert("L" if image.mode == "1" else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None, behind: str) -> Image.Image:
    if image.mode == "RGBa":
        image = Image.alpha_composite(Image.new("RGBA", image.size, behind), image.convert("RGBA")).convert("RGB")
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")
