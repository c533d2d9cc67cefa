"""A recap as text to paste. Bold and bullets only: chat apps draw neither headings nor tables."""

import re

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.words import listed
from sheets.history.recap import Recap, Score, Section


def markdown(recap: Recap, remarks: list[str]) -> str:
    campaign = recap.seat.campaign
    odds = campaign.rules.house.show_odds  # whoever copies it, the players will read it

    def texts(sections: list[Section]) -> dict[str, list[str]]:
        return {
            section.heading: [
                item.text + item.odds if odds else item.text for item in section.items
            ]
            for section in sections
        }

    sections = texts(recap.news) | {_("The dice"): [scored(each, odds) for each in recap.scores]}
    sections |= texts(recap.colour) | {_("Notes"): remarks}
    when = date_format(recap.session.began.astimezone(campaign.zone), "l j F Y")
    if recap.players:
        when = _("{date}, with {players}").format(date=when, players=listed(recap.players))
    blocks = [
        f"**{plain(f'{campaign}, {recap.session}')}**\n{plain(when)}",
        *(
            "\n".join([f"**{title}**", *(f"- {plain(text)}" for text in items)])
            for title, items in sections.items()
            if items
        ),
    ]
    return "\n\n".join(blocks) + "\n"


def scored(score: Score, odds: bool) -> str:
    successes = ngettext("{count:,} success", "{count:,} successes", score.successes)
    rolls = ngettext("{count:,} roll", "{count:,} rolls", score.rolls)
    sentence = (
        _("{name}: {successes} in {rolls} ({expected:.1f} expected)")
        if odds
        else _("{name}: {successes} in {rolls}")
    )
    return sentence.format(
        name=score.name,
        successes=successes.format(count=score.successes),
        rolls=rolls.format(count=score.rolls),
        expected=score.expected,
    )


def plain(text: str) -> str:
    """People's words, on one line, with nothing left that Markdown would act on."""
    return re.sub(r"([\\`*_~|\[\]<>#])", r"\\\1", " ".join(text.split()))
