from base64 import b64encode
from io import BytesIO

from sheets.models import Character, Portrait
from sheets.portraits.pictures import MEDIA_TYPE

SIDE = 128
QUALITY = 60


def embedded(character: Character) -> str:
    """A smaller copy of its portrait, if it has one, as an address that holds the picture."""
    if not (character.portrait_mark and (found := Portrait.objects.filter(character=character))):
        return ""
    from PIL import Image  # here, so that a server without portraits does not load Pillow

    small = BytesIO()
    with Image.open(BytesIO(found[0].image)) as image:
        image.resize((SIDE, SIDE)).save(small, "WEBP", quality=QUALITY)
    return f"data:{MEDIA_TYPE};base64,{b64encode(small.getvalue()).decode()}"
