"""An attempt with its edge and its degree, and the exact odds of one (K2, K3)."""

from fractions import Fraction

from rules.dice import Dice, DiceSource, TensDie
from rules.language import gettext as _
from rules.terms import Degree

PERCENTILE = 100
SHARES = {Degree.EXTREME: 5, Degree.HARD: 2}  # of the number, best first


def results(sides: int, edge: int, dice: DiceSource, purpose: str) -> list[int]:
    """What the first die gives, and then each boon or bane."""
    found = [dice.throw(Dice(1, sides), purpose).total]
    for number in range(1, abs(edge) + 1):
        if sides == PERCENTILE:
            tens = _("{roll}: tens die {number}, from 00 to 90")
            face = dice.throw(TensDie(1, 10), tens.format(roll=purpose, number=number)).total
            found.append(_with_tens(face, found[0]))
        else:
            another = _("{roll}: extra die {number}").format(roll=purpose, number=number)
            found.append(dice.throw(Dice(1, sides), another).total)
    return found


def _with_tens(tens: int, units: int) -> int:
    return 10 * (tens % 10) + units % 10 or PERCENTILE


def highest_success(sides: int, number: int, needs: Degree | None) -> int:
    """A 1 always succeeds, and the highest face never does."""
    return min(max(number // SHARES[needs] if needs else number, 1), sides - 1)


def degree(face: int, sides: int, number: int, needs: Degree | None, *, fine: bool) -> Degree:
    """Without `fine` degrees, no success is hard or extreme."""
    if face in (1, sides):
        return Degree.CRITICAL if face == 1 else Degree.FUMBLE
    if face > highest_success(sides, number, needs):
        return Degree.FAILURE
    reached = (each for each, share in SHARES.items() if fine and face <= number // share)
    return next(reached, Degree.SUCCESS)


def at_most(face: int, sides: int, edge: int) -> Fraction:
    """The chance that the result which stands is no higher."""
    if not edge:
        return Fraction(face, sides)
    # Each result is one of a group, all as likely: on a d100, those with the same units.
    groups = [list(range(1, sides + 1))]
    if sides == PERCENTILE:
        groups = [[_with_tens(tens, units) for tens in range(10)] for units in range(10)]
    each = (Fraction(sum(result <= face for result in group), len(group)) for group in groups)
    count = abs(edge) + 1
    chances = [1 - (1 - low) ** count if edge > 0 else low**count for low in each]
    return sum(chances, Fraction(0)) / len(groups)
