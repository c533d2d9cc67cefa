"""Any picture that somebody sends, made into a small square one that says nothing about them."""

import hashlib
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from rules.refusal import Refusal
from rules.words import figure
from sheets.portraits.memory import needed_for

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MEDIA_TYPE = "image/webp"
SIDE = 256
ROUGH_SIDE = 4 * SIDE
MOST_BYTES = 30_000
QUALITIES = (82, 60, 30, 0)
HEAD_HIGH = 0.25  # in a tall picture, the face is above the middle
TURNS = {  # by EXIF orientation
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
TOO_HEAVY = format_lazy(
    gettext_lazy("That picture is over {megabytes} MB. Send a smaller copy, or a screenshot."),
    megabytes=limits.PORTRAIT_BYTES // limits.MB,
)

# One thread, not a lock: memory that a thread has freed is kept for that thread alone.
_decoder = ThreadPoolExecutor(1)


def clean_upload(file: IO[bytes]) -> bytes:
    """`clean` one upload at a time. The others wait on disk, so they take no memory."""

    @translation.override(translation.get_language())
    def in_turn() -> bytes:
        return clean(file.read(limits.PORTRAIT_BYTES + 1))

    return _decoder.submit(in_turn).result()


def clean(data: bytes) -> bytes:
    """What is stored for a picture. Cleaning that again leaves it as it is."""
    # Here, so that a server that is never sent a picture does not load Pillow.
    from PIL import Image, UnidentifiedImageError

    if len(data) > limits.PORTRAIT_BYTES:
        raise Refusal(str(TOO_HEAVY))
    # In one block, which goes back to the system once it is freed. Smaller ones are kept.
    Image.core.set_block_size(limits.PORTRAIT_MEMORY_BYTES)  # type: ignore[attr-defined]
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            _prepare(image, data)
            square = _square(image)
            return data if _is_bare(data) else _packed(square)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal(
            _(
                "That is not a JPEG, PNG, WebP or GIF picture. If it is another kind, such as an "
                "iPhone’s HEIC or an SVG, save it as a JPEG or send a screenshot of it."
            )
        ) from None
    except (OSError, EOFError, SyntaxError, ValueError, struct.error):
        damaged = _("That picture is damaged or cut short. Save it again, or send a screenshot.")
        raise Refusal(damaged) from None


def is_clean(data: bytes) -> bool:
    """Whether it is just as `clean` leaves a picture. No large one is decoded to find out."""
    try:
        return _is_bare(data) and clean(data) == data
    except Refusal:
        return False


def mark_of(picture: bytes) -> str:
    """Goes in the picture's address, so that a browser may keep it for good."""
    return hashlib.sha256(picture).hexdigest()[:16]


def _too_many_pixels() -> Refusal:
    large = _("That picture is over {megapixels} megapixels. Send a smaller copy, or a screenshot.")
    return Refusal(large.format(megapixels=limits.PORTRAIT_PIXELS // 10**6))


def _prepare(image: "Image", data: bytes) -> None:
    """Judges a picture by its header, and has a JPEG decoded at a fraction of its size."""
    width, height = image.size
    if width * height > limits.PORTRAIT_PIXELS:
        raise _too_many_pixels()
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    if needed_for(image, (width, height), data) > limits.PORTRAIT_MEMORY_BYTES:
        raise Refusal(
            _(
                "At {width} × {height} pixels, a picture of that kind takes too much memory to "
                "open. Send a smaller copy, or a screenshot."
            ).format(width=figure(width), height=figure(height))
        )


def _square(image: "Image") -> "Image":
    from PIL import ExifTags, Image

    orientation = image.getexif().get(ExifTags.Base.Orientation)
    profile = image.info.get("icc_profile")
    # Roughly first, in the one way that makes no copy at full size.
    side = min(*image.size, ROUGH_SIDE)
    image = image.resize((side, side), Image.Resampling.NEAREST, _crop(image.size, orientation))
    if orientation in TURNS:  # `exif_transpose` also rewrites the other tags, and fails on odd ones
        image = image.transpose(Image.Transpose[TURNS[orientation]])
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 257).convert("L")
    see_through = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")  # a new image, so it has no metadata
    paper.paste(_in_srgb(image, profile) or see_through, mask=see_through)
    return paper.resize((SIDE, SIDE))


def _crop(size: tuple[int, int], orientation: int | None) -> tuple[int, int, int, int]:
    """The square to keep, in a picture that has yet to be turned upright."""
    down = 1 - HEAD_HIGH if orientation in (3, 4, 7, 8) else HEAD_HIGH
    x, y = (down, 0.5) if orientation in (5, 6, 7, 8) else (0.5, down)
    side = min(size)
    left, top = round((size[0] - side) * x), round((size[1] - side) * y)
    return left, top, left + side, top + side


def _in_srgb(image: "Image", profile: bytes | None) -> "Image | None":
    """None if it has no colour profile that fits. A browser then takes it for sRGB too."""
    from PIL import Image, ImageCms

    if profile:
        inks = "CMYK" if image.mode == "CMYK" else "RGB"
        mode = "L" if Image.getmodebase(image.mode) == "L" else inks
        colours = image.convert("RGBA") if image.mode == "P" else image
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(
                colours.convert(mode), BytesIO(profile), srgb, outputMode="RGB"
            )
    return None


def _packed(square: "Image") -> bytes:
    for quality in QUALITIES:
        packed = BytesIO()
        square.save(packed, "WEBP", quality=quality)
        if packed.tell() <= MOST_BYTES:
            break
    return packed.getvalue()


def _is_bare(data: bytes) -> bool:
    """A WebP of the right size whose one chunk is its pixels. Packing it again would blur it."""
    chunk = int.from_bytes(data[16:20], "little")
    is_square = data[26:30] == struct.pack("<HH", SIDE, SIDE)
    return data[8:16] == b"WEBPVP8 " and is_square and 20 + chunk == len(data) <= MOST_BYTES
