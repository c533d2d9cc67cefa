"""Real dice for any form: it is sent again, with more faces each time, until it has enough."""

from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaign.pages import REFUSED
from rules.dice import Dice, DiceNeeded, DiceSource, RandomDice, TensDie, TypedDice

REPLACED = ("csrfmiddlewaretoken", "key", "epoch", "next", "asked", "accepted", "faces", "face")
MOST_BUTTONS = 20


def source(request: HttpRequest) -> DiceSource:
    data = request.POST
    if not data.get("real"):
        return RandomDice()
    typed = f"{data.get('accepted', '')} {data.get('face') or data.get('faces', '')}"
    faces = typed.replace(",", " ").replace("+", " ").split()
    return TypedDice(faces, data.get("asked", "").split(), as_printed=True)


def ask(request: HttpRequest, needed: DiceNeeded) -> TemplateResponse:
    question = needed.question
    dice, refused = question.dice, question.typed or question.changed
    context = {
        "title": question.purpose,
        "question": question,
        "problem": needed if refused else None,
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
