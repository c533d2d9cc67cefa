"""What the pictures of a roll and of a new rating are drawn from."""

from django import template

from sheets.log.lines import Line
from sheets.moments.queries import news
from sheets.rolling.beats import Beat, beats

register = template.Library()
register.simple_tag(news)


@register.filter("beats")
def beats_of(line: Line) -> list[Beat]:
    return beats(line.secret or line.event, line.seat.campaign.rules)
