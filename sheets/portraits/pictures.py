"""Any picture that somebody sends, made into a small square one that says nothing about them."""

import hashlib
import struct
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from campaign import limits
from rules.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MEDIA_TYPE = "image/webp"
SIDE = 256
MOST_BYTES = 30_000
QUALITIES = (82, 60, 30, 0)
HEAD_HIGH = (0.5, 0.25)  # in a tall picture, the face is above the middle
TURNS = {  # by EXIF orientation
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}

_one_at_a_time = Lock()  # the largest picture takes hundreds of megabytes to decode


def clean(data: bytes) -> bytes:
    """What is stored for a picture. Cleaning that again leaves it as it is."""
    # Here, so that a server that is never sent a picture does not load Pillow.
    from PIL import Image, UnidentifiedImageError

    if len(data) > limits.PORTRAIT_BYTES:
        heavy = _("That picture is over {megabytes} MB. Send a smaller copy, or a screenshot.")
        raise Refusal(heavy.format(megabytes=limits.PORTRAIT_BYTES // limits.MB))
    try:
        with _one_at_a_time, Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise _too_many_pixels()
            square = _square(image)
            return data if image.size == square.size and _is_bare(data) else _packed(square)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refusal(
            _(
                "That is not a JPEG, PNG, WebP or GIF picture. If it is another kind, such as an "
                "iPhone’s HEIC or an SVG, save it as a JPEG or send a screenshot of it."
            )
        ) from None
    except (OSError, SyntaxError, ValueError, struct.error):
        damaged = _("That picture is damaged or cut short. Save it again, or send a screenshot.")
        raise Refusal(damaged) from None


def mark_of(picture: bytes) -> str:
    """Goes in the picture's address, so that a browser may keep it for good."""
    return hashlib.sha256(picture).hexdigest()[:16]


def _too_many_pixels() -> Refusal:
    large = _("That picture is over {megapixels} megapixels. Send a smaller copy, or a screenshot.")
    return Refusal(large.format(megapixels=limits.PORTRAIT_PIXELS // 10**6))


def _square(image: "Image") -> "Image":
    from PIL import ExifTags, Image, ImageOps

    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if (step := min(image.size) // (4 * SIDE)) > 1:  # roughly first, as each step below copies it
        size = image.width // step, image.height // step
        image = image.resize(size, Image.Resampling.NEAREST)
    if orientation in TURNS:  # `exif_transpose` also rewrites the other tags, and fails on odd ones
        image = image.transpose(Image.Transpose[TURNS[orientation]])
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 257).convert("L")
    if image.mode != "RGB" or image.has_transparency_data:
        image = image.convert("RGBA")
    small = ImageOps.fit(image, (SIDE, SIDE), centering=HEAD_HIGH).convert("RGBA")
    paper = Image.new("RGB", small.size, "white")  # a new image, so it has no metadata
    paper.paste(small, mask=small)
    return paper


def _packed(square: "Image") -> bytes:
    for quality in QUALITIES:
        packed = BytesIO()
        square.save(packed, "WEBP", quality=quality)
        if packed.tell() <= MOST_BYTES:
            break
    return packed.getvalue()


def _is_bare(data: bytes) -> bool:
    """A small WebP whose one chunk is its pixels. Packing it again would only blur it."""
    chunk = int.from_bytes(data[16:20], "little")
    return data[8:16] == b"WEBPVP8 " and 20 + chunk == len(data) <= MOST_BYTES
