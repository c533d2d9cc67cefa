import subprocess
import sys
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageOps

from campaign import limits
from rules.refusal import Refusal
from sheets.portraits.pictures import clean

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
TWO_FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (9, 9), BLUE)]}


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def colour_at(picture, *at):
    return pytest.approx(Image.open(BytesIO(picture)).getpixel(at), abs=8)


def noise(side):
    return Image.frombytes("RGB", (side, side), Random(1).randbytes(3 * side * side))


def claiming(width, height):
    """A PNG with that size in its header, and the pixels of a tiny one."""
    png = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_says_nothing_of_its_owner(kind):
    photo = Image.new("RGB", (400, 300), BLUE)
    photo.paste(RED, (0, 0, 200, 300))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "secret"})
    picture = clean(saved(photo, kind, exif=exif, xmp=b"secret", comment="secret") + b"secret")
    assert (colour_at(picture, 250, 5), colour_at(picture, 5, 250)) == (RED, BLUE)
    assert Image.open(BytesIO(picture)).size == (256, 256)
    assert b"secret" not in picture


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_followed_though_another_tag_is_odd(orientation):
    photo = Image.new("RGB", (64, 64), WHITE)
    photo.paste(RED, (0, 0, 32, 32))
    photo.paste(BLUE, (32, 0, 64, 32))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: orientation, ExifTags.Base.Make: "Acme"})
    sound = saved(photo, "JPEG", exif=exif)
    odd = sound.replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02", 1)  # words for a resolution
    assert odd != sound
    picture, upright = clean(odd), ImageOps.exif_transpose(Image.open(BytesIO(sound)))
    for x, y in (8, 8), (56, 8), (8, 56):
        assert colour_at(picture, 4 * x, 4 * y) == upright.getpixel((x, y))


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", {}, WHITE),
        (Image.new("LA", (9, 9), (0, 128)), "PNG", {}, (127, 127, 127)),
        (Image.new("RGB", (9, 9), RED), "PNG", {"transparency": RED}, WHITE),
        (Image.new("P", (9, 9)), "GIF", {"transparency": 0}, WHITE),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, RED),
        (Image.new("I;16", (9, 9), 100 * 257), "PNG", {}, (100, 100, 100)),
        (Image.new("P", (2100, 2100)), "PNG", {"transparency": 0}, WHITE),
        (Image.new("1", (1, 900), 1), "PNG", {}, WHITE),
        (Image.new("RGB", (9, 9), RED), "GIF", TWO_FRAMES, RED),
        (Image.new("RGB", (9, 9), RED), "MPO", TWO_FRAMES, RED),
    ],
)
def test_every_way_of_storing_pixels_keeps_its_look(image, kind, options, colour):
    assert colour_at(clean(saved(image, kind, **options)), 128, 128) == colour


def test_even_noise_is_small_and_is_not_blurred_by_a_second_cleaning():
    picture = clean(saved(noise(256)))
    assert len(picture) <= 30_000
    assert clean(picture) == picture
    assert b"secret" not in clean(picture + b"secret")


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC or an SVG, save it as a JPEG"),
        (lambda: b"<svg/>", "not a JPEG"),
        (lambda: b"", "not a JPEG"),
        (lambda: saved(noise(9), "TIFF"), "not a JPEG"),
        (lambda: saved(noise(99), "JPEG")[:2000], "damaged"),
        (lambda: claiming(10_000, 5_001), "over 50 megapixels"),
        (lambda: claiming(10_000, 10_000), "over 50 megapixels"),
        (lambda: claiming(90_000, 90_000), "over 50 megapixels"),
        (lambda: saved(noise(9)).ljust(limits.PORTRAIT_BYTES + 1), "over 10 MB"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(make, reason):
    with pytest.raises(Refusal, match=reason):
        clean(make())


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_file_is_cleaned_or_refused(kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72.0, 315: "Olive"})
    whole, random, refused = saved(noise(8), kind, exif=exif), Random(kind), 0
    for _ in range(25):
        damaged = bytearray(whole)
        for at in random.sample(range(len(whole)), 3):
            damaged[at] = random.randrange(256)
        try:
            assert Image.open(BytesIO(clean(bytes(damaged)))).size == (256, 256)
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.slow
def test_pillow_is_not_loaded_until_a_picture_comes(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    program = (
        "import django, sys; django.setup(); import campaign.config.urls;"
        "print('sheets.portraits.pictures' in sys.modules, 'PIL' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert ran.stdout.split() == ["True", "False"]
