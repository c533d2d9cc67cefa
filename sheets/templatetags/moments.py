"""What the pictures of a roll and of a new rating are drawn from."""

from django import template

from sheets.log.lines import Line
from sheets.rolling.roll_pictures import Beat, beats

register = template.Library()


@register.filter("beats")
def beats_of(line: Line, before: Line | None = None) -> list[Beat]:
    own = beats(line.secret or line.event, line.seat.campaign.rules)
    return beats_of(before) + own if before else own
