"""Real dice for any form: it is sent again, with more faces each time, until it has enough."""

import re

from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.pages import REFUSED
from rules.dice import Dice, DiceNeeded, DiceSource, RandomDice, TensDie, TypedDice

REPLACED = (
    "csrfmiddlewaretoken",
    "key",
    "epoch",
    "next",
    "asked",
    "accepted",
    "faces",
    "face",
    "tens",
)
MOST_BUTTONS = 20


def source(request: HttpRequest) -> DiceSource:
    data = request.POST
    if not data.get("real"):
        return RandomDice()
    latest = data.get("face") or data.get("faces", "")
    if data.get("tens"):
        latest = re.sub(r"\b(\d)0\b", r"\1", latest)
    faces = f"{data.get('accepted', '')} {latest}".replace(",", " ").replace("+", " ").split()
    return TypedDice(faces, data.get("asked", "").split())


def ask(request: HttpRequest, needed: DiceNeeded) -> TemplateResponse:
    question = needed.question
    dice, refused = question.dice, question.typed or question.changed
    context = {
        "title": question.purpose,
        "question": question,
        "problem": needed if refused else None,
        "is_tens": isinstance(dice, TensDie),
        "buttons": _buttons(dice),
        "carried": [
            (name, value)
            for name, values in request.POST.lists()
            if name not in REPLACED
            for value in values
        ],
    }
    status = REFUSED if refused else 200
    return TemplateResponse(request, "real_dice.html", context, status=status)


def _buttons(dice: Dice) -> list[str]:
    if isinstance(dice, TensDie):
        return [f"{digit}0" for digit in range(10)]
    has_keys = dice.count == 1 and dice.sides <= MOST_BUTTONS
    return [str(face) for face in range(1, dice.sides + 1)] if has_keys else []
