"""How much memory Pillow will take to decode a picture, worked out from its header."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

PIXEL_BYTES = {"1": 1, "L": 1, "P": 1, "I;16": 2}  # any other mode takes four
MARGIN = 32  # pixels. It stands for what each row and column costs, which tells in a thin picture
# The start of a JPEG's scan, as far as the number of colours that are in it.
SCAN = re.compile(rb"\xff\xda\x00(\x08\x01|\x0a\x02|\x0c\x03)")


def needed_for(image: "Image", full_size: tuple[int, int], data: bytes) -> int:
    """In bytes, with the file's own. A JPEG's `draft` has made it smaller than its `full_size`."""
    decoded = _area(image.size) * PIXEL_BYTES.get(image.mode, 4)
    match image.format:
        case "WEBP":  # two canvases, the frame as bytes and then as an image; the file twice
            return 4 * decoded + 2 * len(data)
        case "GIF":  # with the background for its next frame
            return 2 * decoded + len(data)
        case "JPEG" | "MPO" if _has_several_scans(image, data):
            return decoded + round(2 * _area(full_size) * _samples_per_pixel(image)) + len(data)
    return decoded + len(data)


def _area(size: tuple[int, int]) -> int:
    return (size[0] + MARGIN) * (size[1] + MARGIN)


def _has_several_scans(jpeg: "Image", data: bytes) -> bool:
    """All of such a JPEG is held, two bytes to a sample, however small it is to come out."""
    colours = len(jpeg.getbands())
    partial = (scan[0][-1] < colours for scan in SCAN.finditer(data))
    return "progressive" in jpeg.info or any(partial)


def _samples_per_pixel(jpeg: "Image") -> float:
    """1.5 for most photos, which keep colour at half the width and height of their brightness."""
    samples: list[int] = [across * down for _, across, down, _ in jpeg.layer]  # type: ignore[attr-defined]
    return sum(samples) / max(*samples, 1)
