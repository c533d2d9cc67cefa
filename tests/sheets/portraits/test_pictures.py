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
from tests.sheets.portraits import profiles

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


def claiming(width, height, mode="1"):
    """A PNG with that size in its header, and the pixels of a tiny one."""
    png = saved(Image.new(mode, (1, 1)))
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


def jpeg_claiming(width, height, kind="JPEG", **options):
    """A decoder makes grey of the pixels that are missing."""
    jpeg = saved(Image.new("RGB", (257, 9)), kind, **options)
    return jpeg.replace(b"\x08\0\x09\x01\x01", b"\x08" + height.to_bytes(2) + width.to_bytes(2), 1)


def webp_claiming(width, height):
    webp = saved(Image.new("RGB", (1, 1)), "WEBP", lossless=True)
    return webp[:21] + (width - 1 | height - 1 << 14).to_bytes(4, "little") + webp[25:]


def colour_by_colour(jpeg):
    """Its first scan now has only one of the three."""
    before, _, after = jpeg.partition(b"\xff\xda\0\x0c\x03")
    return before + b"\xff\xda\0\x08\x01" + after[:2] + after[6:]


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


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("size", [(40, 120), (120, 40)])
def test_the_square_is_cut_from_the_picture_as_it_stands_upright(orientation, size):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    ramp = Image.linear_gradient("L")
    photo = saved(Image.merge("RGB", [ramp, ramp.rotate(90), ramp]).resize(size), exif=exif)
    upright = ImageOps.exif_transpose(Image.open(BytesIO(photo)))
    square = ImageOps.fit(upright, (256, 256), centering=(0.5, 0.25))
    assert colour_at(clean(photo), 60, 60) == square.getpixel((60, 60))


@pytest.mark.parametrize(
    ("mode", "stored", "kind", "profile", "colour"),
    [
        ("RGB", (200, 100, 50), "JPEG", profiles.rgb(profiles.DISPLAY_P3), (217, 93, 23)),
        ("RGB", (100, 160, 100), "WEBP", profiles.rgb(profiles.ADOBE_RGB), (57, 161, 96)),
        ("RGBA", (100, 160, 100, 128), "PNG", profiles.rgb(profiles.ADOBE_RGB), (156, 208, 175)),
        ("L", 55, "JPEG", profiles.linear_grey(), (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", profiles.grey_inks(), (119, 119, 119)),
        ("RGB", RED, "JPEG", profiles.grey_inks(), RED),
        ("RGB", RED, "JPEG", b"not a profile", RED),
    ],
    ids=["P3", "Adobe", "see-through", "grey", "CMYK", "mismatched", "damaged"],
)
def test_a_colour_profile_is_applied_and_dropped(mode, stored, kind, profile, colour):
    picture = clean(saved(Image.new(mode, (9, 9), stored), kind, icc_profile=profile))
    assert colour_at(picture, 128, 128) == colour
    assert "icc_profile" not in Image.open(BytesIO(picture)).info


@pytest.mark.parametrize(
    "options", [{}, {"subsampling": 0}, {"progressive": True}, {"kind": "MPO", **TWO_FRAMES}]
)
def test_a_phones_50_megapixel_photo_is_taken(options):
    photo = jpeg_claiming(8160, 6144, **options).ljust(25 * limits.MB)
    assert Image.open(BytesIO(clean(photo))).size == (256, 256)


@pytest.mark.parametrize(
    ("picture", "size"),
    [
        (webp_claiming(7000, 7000), "7,000 × 7,000"),
        (claiming(8000, 8000, "RGBA"), "8,000 × 8,000"),
        (claiming(1, 40_000_000), "1 × 40,000,000"),
        (jpeg_claiming(7000, 7000, progressive=True, subsampling=0), "7,000 × 7,000"),
        (colour_by_colour(jpeg_claiming(7000, 7000, subsampling=0)), "7,000 × 7,000"),
        (jpeg_claiming(65_000, 1000), "65,000 × 1,000"),
    ],
    ids=["WebP", "PNG", "thread", "progressive", "three scans", "ribbon"],
)
def test_what_would_take_too_much_memory_is_refused_undecoded(picture, size, monkeypatch):
    monkeypatch.delattr(Image.Image, "resize")
    with pytest.raises(Refusal, match=f"{size} pixels.*Send a smaller copy"):
        clean(picture)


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
        (lambda: claiming(10_000, 8_001), "over 80 megapixels"),
        (lambda: claiming(10_000, 10_000), "over 80 megapixels"),
        (lambda: claiming(90_000, 90_000), "over 80 megapixels"),
        (lambda: saved(noise(9)).ljust(limits.PORTRAIT_BYTES + 1), "over 40 MB"),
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
