"""What each house rule of Letters does, in figures worked out for this campaign's own dice."""

from typing import TYPE_CHECKING

from rules.language import gettext as _
from rules.letters.forecast import LettersForecast
from rules.odds import about
from rules.training import Teacher, Wager
from rules.words import percent

if TYPE_CHECKING:
    from rules.letters import Letters


def of_play(rules: "Letters") -> dict[str, str]:
    start, novice = rules.untrained, rules.value_of("NOVICE")
    climb = {"rating": rules.grade(start), "next": rules.grade(rules.next_grade(start))}
    without, with_it = (
        about(rules.with_house(max_on_attempt=on).forecast.mean_to_next(start))
        for on in (False, True)
    )
    plain, bought = (
        about(LettersForecast(rules, buying=on).mean_to_next(start)) for on in (False, True)
    )
    return {
        "ladder": _(
            "Letters from {rating} to {top}: {letters}. This is fixed once the campaign is made."
        ).format(rating=climb["rating"], top=rules.grade(rules.top), letters=rules.top - start),
        "target": _(
            "A {rating} succeeds {chance} of the time. Attempts to reach {next}: {attempts}."
        ).format(**climb, chance=percent(rules.chance(start)), attempts=plain),
        "max_on_attempt": _(
            "On, a {rating} reaches {next} in about {attempts} attempts instead of {usual}."
        ).format(**climb, attempts=with_it, usual=without),
        "buy_rolls": _(
            "Paying after every success, a {rating} reaches {next} in about {attempts} attempts "
            "instead of {usual}."
        ).format(**climb, attempts=bought, usual=plain),
        "thief_extra_skills": _(
            "Each starts at {novice} and succeeds {chance} instead of {usual}."
        ).format(
            novice=rules.grade(novice),
            chance=percent(rules.chance(novice)),
            usual=percent(rules.chance(start)),
        ),
        "ability_skills": _(
            "A score of 18 gives three letters or three ratings to skills tied to it. "
            "A score of 3 makes three of them {unable}."
        ).format(unable=rules.grade(0)),
    }


def of_training(rules: "Letters") -> dict[str, str]:
    novice, master = rules.value_of("NOVICE"), Teacher(rules.value_of("MASTER"))
    words = {printed.lower(): word for printed, word in rules.rating_words.items()}

    def course(student: int, **settings: object) -> Wager:
        return rules.with_house(**settings).training.wager(student, master, 4)

    five, six = (percent(course(novice, training_target=target).better) for target in (5, 6))
    demoted = course(novice, training_can_demote=True).lost_rating
    ruined = course(rules.untrained, training_can_demote=True, unable_bars_training=True).unable
    return {
        "training_target": _(
            "After four weeks with a {master}, a {novice} is better off {five} of the time with "
            "{target}, and {six} with {one_more}."
        ).format(
            **words, five=five, six=six, target=rules.house.target, one_more=rules.house.target + 1
        ),
        "training_can_demote": _(
            "On, four weeks with a {master} cost a {novice} with no letters that rating {chance} "
            "of the time."
        ).format(**words, chance=percent(demoted)),
        "teacher_skill": _(
            "On, a {master} with no TEACHER rating gets a lesson across {chance} of the time "
            "instead of {usual}."
        ).format(
            **words,
            chance=percent(rules.chance(rules.untrained)),
            usual=percent(rules.chance(master.value)),
        ),
        "teacher_failure_closes": _(
            "A {master} fails in {chance} of weeks. "
            "On, only you can let them try that student again."
        ).format(**words, chance=percent(1 - rules.chance(rules.training.rolls_at(master)))),
        "unable_bars_training": _(
            "If training can cost a rating, four weeks with a {master} drop a {rookie} to {unable} "
            "{chance} of the time."
        ).format(**words, chance=percent(ruined)),
    }
