"""The least that makes an ICC colour profile."""

import struct
from itertools import product

D50 = (0.9642, 1, 0.8249)
# Red, green and blue as XYZ.
DISPLAY_P3 = (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
ADOBE_RGB = (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)


def _fixed(numbers):
    return b"".join(round(each * 65536).to_bytes(4, signed=True) for each in numbers)


def _curve(gamma):
    return struct.pack(">4s4xIHxx", b"curv", 1, round(gamma * 256))


def _profile(kinds, **tags):
    table, body, start = len(tags).to_bytes(4), b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += struct.pack(">4sII", name.encode(), start + len(body), len(tag))
        body += tag
    size = start + len(body)
    return struct.pack(">I4xB3x12s12x4s28x12s48x", size, 2, kinds, b"acsp", _fixed(D50)) + (
        table + body
    )


def rgb(primaries):
    tags = {f"{c}XYZ": b"XYZ \0\0\0\0" + _fixed(p) for c, p in zip("rgb", primaries, strict=True)}
    return _profile(b"mntrRGB XYZ ", **tags, **{f"{c}TRC": _curve(2.2) for c in "rgb"})


def linear_grey():
    return _profile(b"mntrGRAYXYZ ", kTRC=_curve(1))


def grey_inks():
    """A press on which any ink but black comes out a middle grey."""
    ramp = bytes(range(256))
    corners = b"".join(
        bytes([0 if inks[3] else 128 if any(inks) else 255, 128, 128])
        for inks in product((0, 1), repeat=4)
    )
    head = b"mft1\0\0\0\0" + bytes([4, 3, 2, 0]) + _fixed([1, 0, 0, 0, 1, 0, 0, 0, 1])
    return _profile(b"prtrCMYKLab ", A2B0=head + 4 * ramp + corners + 3 * ramp)
