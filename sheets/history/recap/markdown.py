"""A recap as text to paste. Bold and bullets only: chat apps draw neither headings nor tables."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.words import figure, listed
from sheets.history.recap import Recap, Score
from sheets.history.recap.items import Section

# What Markdown or a chat app would act on, where it stands. Anywhere else it needs no backslash.
MARKUP = re.compile(
    r"""
      (?<!\ )\* | \*(?!\ )            # emphasis, which a sign between two spaces never is
    | (?<![^\W_])(?<!\ )_ | (?<![^\W_])_(?!\ ) | (?<!\ )_(?![^\W_])  # nor _ inside a word
    | `
    | ~(?=.*~) | \|(?=\|)             # struck out, or a spoiler
    | \[(?=.*\][(\[:])                # a link
    | <(?=[a-z/!?@\#:])               # a tag, or a mention
    | &(?=\#?\w+;)                    # an entity
    | \\(?![^\W_]|\ )                 # a backslash that would escape something
    | ^(?:> | \#(?=\#*\ ) | [-+](?=[\ \#-]))  # a quotation, a heading or a list
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBERED = re.compile(r"^(\d+)([.)] )")
PING = re.compile(r"@(?=everyone|here|channel)")


def markdown(recap: Recap) -> str:
    campaign = recap.seat.campaign
    odds = campaign.rules.house.show_odds  # whoever copies it, the players will read it

    def texts(sections: list[Section]) -> dict[str, list[str]]:
        return {
            section.heading: [
                item.text + item.odds if odds else item.text for item in section.items
            ]
            for section in sections
        }

    def bullets(sections: dict[str, list[str]]) -> list[str]:
        return [
            "\n".join([f"**{title}**", *(f"- {_plain(text)}" for text in items)])
            for title, items in sections.items()
            if items
        ]

    when = recap.day
    if recap.players:
        when = _("{date}, with {players}").format(date=when, players=listed(recap.players))
    blocks = [
        f"**{_plain(f'{campaign}, {recap.session}')}**\n{_plain(when)}",
        *bullets(texts(recap.news) | {_("Treasure and XP"): list(map(str, recap.gains))}),
        *filter(None, [_quietly(recap.session.write_up)]),
        *bullets(texts(recap.colour)),
        *bullets({_("Notes"): [f"{note.text} ({note.seat})" for note in recap.remarks]}),
        *bullets({_("The dice"): [_scored(each, odds) for each in recap.scores]}),
    ]
    return "\n\n".join(blocks) + "\n"


def _scored(score: Score, odds: bool) -> str:
    successes = ngettext("{count} success", "{count} successes", score.successes)
    rolls = ngettext("{count} roll", "{count} rolls", score.rolls)
    sentence = (
        _("{name}: {successes} in {rolls} ({expected} expected)")
        if odds
        else _("{name}: {successes} in {rolls}")
    )
    return sentence.format(
        name=score.name,
        successes=successes.format(count=figure(score.successes)),
        rolls=rolls.format(count=figure(score.rolls)),
        expected=figure(score.expected, 1),
    )


def _plain(text: str) -> str:
    """People's words, on one line, with nothing left that Markdown would act on."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _quietly(NUMBERED.sub(r"\1\\\2", escaped))


def _quietly(text: str) -> str:
    return PING.sub("@\N{WORD JOINER}", text)
