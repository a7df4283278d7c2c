"""Photos as phones and scanners save them."""

import io
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from galaxies.errors import GalaxiesError
from galaxies.light import backdrops, photos
from galaxies.light.photos import read_photo
from tests.support.applications import driving
from tests.support.desktop import wait_for
from tests.support.shows import empty_session, frame_of, plan_of, warnings_of

HEIC = b"\0\0\0\x18ftypheic" + bytes(60)
SIZE = (32, 16)


def photo(mode="RGB"):
    """Bright in its top left quarter."""
    image = Image.new("RGB", (256, 128), (60, 60, 60))
    image.paste((200, 200, 200), (0, 0, 128, 64))
    return image.convert(mode)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def turned(kind):
    (exif := Image.Exif())[0x112] = 6
    return saved(photo().transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes())


FILES = {
    "no end marker": lambda: saved(photo(), "JPEG")[:-2],
    "progressive with no end marker": lambda: saved(photo(), "JPEG", progressive=True)[:-2],
    "a film after its end": lambda: saved(photo(), "JPEG") + HEIC,
    "with a depth map": lambda: saved(photo(), "MPO", save_all=True, append_images=[Image.new("RGB", (9, 9))]),
    "damaged Exif": lambda: saved(photo(), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xff"),
    "damaged profile": lambda: saved(photo(), "JPEG", icc_profile=b"no"),
    "turned JPEG": lambda: turned("JPEG"),
    "turned TIFF": lambda: turned("TIFF"),
    "turned WebP": lambda: turned("WEBP"),
    "CMYK": lambda: saved(photo("CMYK"), "JPEG"),
    "Lab": lambda: saved(
        photo("LAB"), "TIFF", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    ),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(photo("L")).astype(np.uint16) * 257), "TIFF"),
    "floats": lambda: saved(Image.fromarray(np.asarray(photo("L"), np.float32) / 255), "TIFF"),
    "fax": lambda: saved(photo("1"), "TIFF", compression="group4"),
    "palette": lambda: saved(photo().quantize(), "PNG"),
    "grey with alpha": lambda: saved(photo("LA"), "PNG"),
}


@pytest.mark.parametrize("kind", FILES)
def test_it_is_shown_upright_and_true(tmp_path, kind):
    (tmp_path / "a.jpg").write_bytes(FILES[kind]())
    quarters = np.asarray(read_photo(tmp_path / "a.jpg", SIZE)).reshape(2, 8, 2, 16, 3)[:, 2:6, :, 4:12]
    np.testing.assert_allclose(quarters.mean(axis=(1, 3, 4)), [[200, 60], [60, 60]], atol=5)


def test_a_jpeg_of_any_size_is_decoded_small_and_other_formats_are_told_their_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    monkeypatch.setattr(photos, "_MOST_PIXELS", 1000)
    photo().save(tmp_path / "a.jpg")
    photo().save(tmp_path / "a.png")
    assert read_photo(tmp_path / "a.jpg", SIZE).size == SIZE
    with pytest.raises(GalaxiesError, match="as a JPEG"):
        read_photo(tmp_path / "a.png", SIZE)


def test_heic_is_named_once_with_the_way_out_and_uses_a_plug_in(tmp_path, monkeypatch):
    for name in ("pillow_heif", "pi_heif"):
        monkeypatch.setitem(sys.modules, name, None)
    gallery = [tmp_path / f"{number}.HEIC" for number in range(5)]
    for path in gallery:
        path.write_bytes(HEIC)
    photo().save(good := tmp_path / "z.jpg")
    session = empty_session(8, 8, background=gallery[0], gallery=(*gallery, good))
    assert frame_of(session).backdrops.pictures
    (note,) = warnings_of(session)
    assert "5 pictures" in note and "pip install pillow-heif" in note

    def register():
        monkeypatch.setattr(Image, "open", lambda _: photo())

    monkeypatch.setitem(sys.modules, "pillow_heif", SimpleNamespace(register_heif_opener=register))
    assert read_photo(gallery[0], SIZE).size == SIZE


def test_the_window_does_not_wait_for_a_slow_photo_even_after_a_resize(tmp_path, monkeypatch):
    photo().save(tmp_path / "a.jpg")
    may_read = threading.Event()
    monkeypatch.setattr(backdrops, "read_photo", lambda *asked: may_read.wait(9) and read_photo(*asked))
    with driving(plan_of(volume=0, paused=True, background=tmp_path / "a.jpg"), (32, 32)) as app:
        backgrounds = app.session.scenery.backgrounds
        app.wait(5)
        assert not backgrounds.backdrops((32, 32), 0).pictures
        may_read.set()
        wait_for(lambda: app.tick() is not None and backgrounds.backdrops((32, 32), 0).pictures)
        assert backgrounds.backdrops((32, 32), 0).pictures[0][1] < 0.5
        app.wait(5)
        may_read.clear()
        ((stand_in, share),) = backgrounds.backdrops((40, 20), 0).pictures
        assert (stand_in.size, share) == ((40, 20), 1)
        may_read.set()
        wait_for(lambda: backgrounds.backdrops((40, 20), 0).pictures[0][0] is not stand_in)


def test_a_picture_that_is_showing_does_not_wait_for_the_next_to_load(tmp_path, monkeypatch):
    for name in "ab":
        photo().save(tmp_path / f"{name}.jpg")
    loader, may_read, waited_in_vain = backdrops.BackdropLoader(), threading.Event(), []
    showing = loader.get(tmp_path / "a.jpg", SIZE, waits=True)
    monkeypatch.setattr(
        backdrops, "read_photo", lambda *asked: waited_in_vain.append(not may_read.wait(5)) or read_photo(*asked)
    )
    assert loader.get(tmp_path / "b.jpg", SIZE, waits=False) is None
    assert loader.get(tmp_path / "a.jpg", SIZE, waits=True) is showing
    may_read.set()
    assert loader.get(tmp_path / "b.jpg", SIZE, waits=True) and waited_in_vain == [False]


@pytest.mark.parametrize("size", [(300, 290), (333, 140), (700, 701)])
def test_a_picture_is_scaled_smoothly(tmp_path, size):
    noise = Image.fromarray(np.random.default_rng(0).integers(40, size=(400, 500, 3), dtype=np.uint8))
    noise.save(path := tmp_path / "noise.png")
    at_once = np.asarray(ImageOps.fit(noise, size, Image.Resampling.BILINEAR), int)
    pixels = np.frombuffer(backdrops.BackdropLoader().get(path, size, waits=True).pixels, np.uint8).reshape(
        *size[::-1], 4
    )
    assert np.abs(pixels[..., 2::-1] - at_once).max() <= 1 and pixels[..., 3].min() == 255


def test_a_picture_that_cannot_be_read_does_not_come_back(tmp_path):
    (bad := tmp_path / "a.jpg").write_text("Not a picture.")
    frame_of(session := empty_session(gallery=(bad,), background=bad))
    backgrounds = session.scenery.backgrounds
    backgrounds.change_with_scenes(through_own=True, suitable=())
    assert not backgrounds.gallery
