"""What the pictures of a roll and of a new rating are drawn from."""

from django import template

from sheets.log.lines import Line
from sheets.rolling.roll_pictures import Beat, beats

register = template.Library()


@register.filter("beats")
def beats_of(line: Line) -> list[Beat]:
    return beats(line.secret or line.event, line.seat.campaign.rules)
