"""How a character looks. It is no part of play, so it is not logged."""

from campaign.writing.writes import Write, action
from sheets.access import require_owner_of
from sheets.models import Character, Colour, Portrait
from sheets.portraits.pictures import mark_of


@action
def set_colour(write: Write, character: Character, colour: str) -> None:
    require_owner_of(write.seat, character)
    character.colour = Colour(colour)
    character.save(update_fields=["colour"])


@action
def set_picture(write: Write, character: Character, picture: bytes | None) -> None:
    """`picture` is from `pictures.clean`, which is too slow to run in a write. None removes it."""
    require_owner_of(write.seat, character)
    if picture:
        Portrait.objects.update_or_create(character=character, defaults={"image": picture})
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait_mark = mark_of(picture) if picture else ""
    character.save(update_fields=["portrait_mark"])
