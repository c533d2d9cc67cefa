"""Seeking a teacher, and the GM's answer."""

import pytest

from campaign import limits
from campaign.guards import fingerprint
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.models import Seeking
from sheets.party.tonight import actions as tonight
from sheets.training.actions import mentors
from tests.open_pages import OpenPage
from tests.replaying import replayed
from tests.sheets.clock.moving import alerts, part
from tests.sheets.training.school import School, refusal
from tests.table import form_data, fresh, text


@pytest.fixture
def school(db):
    return replayed(School)


def seek(school, skill, student=None):
    sent = school.post(school.owner, "seek", student or school.wren, skill=skill)
    assert sent.status_code == 302
    return Seeking.objects.latest("pk")


def close(school, seeking, *, answered):
    return school.post(school.owner, "close-seeking", seeking, shown=fingerprint(answered))


def write_a_mentor(school, seeking):
    """With nothing typed but a name."""
    said = form_data(school.get(school.gm, "new-mentor", seeking=seeking.pk))
    sent = school.post(school.gm, "new-mentor", **said | {"name": "Yew", "seeking": seeking.pk})
    assert sent.status_code == 302
    taught = fresh(seeking).mentor.skills.get()
    return taught.skill.name, school.campaign.rules.label(taught.value)


def test_it_waits_for_the_gm_whose_word_reaches_that_player_alone(school):
    logged, seeking = school.entries(), seek(school, "Swim")
    assert alerts(school, school.gm) == "Wren seeks a teacher in Swim"
    assert "Swim Wren seeks a teacher" in part(school, school.gm, "waiting", "party")
    assert "Waiting for the GM" in school.page(school.owner)
    refusal(school.post(school.gm, "answer-seeking", seeking))
    school.post(school.gm, "answer-seeking", seeking, word="Try the docks")
    assert alerts(school, school.owner) == "The GM has answered about a teacher in Swim"
    assert "Try the docks" in school.page(school.owner)
    assert "Swim" not in school.page(school.other) + alerts(school, school.gm)
    assert close(school, seeking, answered=True).status_code == 302
    assert (alerts(school, school.owner), school.entries()) == ("", logged)


def test_the_gm_shows_one_of_the_mentors_who_could_teach_it(school):
    yew, weak = school.mentor("Yew", about="Owns a goat"), school.mentor("Weak", {"Climb": 12})
    school.character("Moss", seat=school.other)
    seeking, others = seek(school, "climb"), OpenPage(school, school.other, "training")
    offers = school.get(school.gm, "answer-seeking", seeking).context["offers"]
    assert [card.course.mentor for card in offers] == [school.ash, yew]
    refusal(school.post(school.gm, "answer-seeking", seeking, mentor=weak.pk))
    school.post(school.gm, "answer-seeking", seeking, mentor=yew.pk)
    assert "Meet Yew" in school.page(school.owner)
    others.catch_up()
    assert "Owns a goat" in others.html
    assert "seeks" not in others.html
    school.ask(mentor=yew)
    assert fresh(seeking).closed


@pytest.mark.parametrize(
    ("skill", "taught"), [("Climb", ("Climb", "LEGEND")), ("Swim", ("Swim", "MASTER"))]
)
def test_a_new_mentor_has_the_skill_and_a_rating_that_can_teach_and_seldom_fails(
    school, skill, taught
):
    school.correct("EXPERT+MA")
    assert write_a_mentor(school, seek(school, skill)) == taught
    assert "Meet Yew" in school.page(school.owner)


def test_it_follows_its_skill_through_a_rename(school):
    school.correct("EXPERT")
    seeking = seek(school, "Climb")
    school.act(skill_list.rename_skill, school.climb, "Scale")
    assert write_a_mentor(school, seeking) == ("Scale", "LEGEND")


def test_it_follows_its_skill_through_a_merge(school):
    school.correct("EXPERT")
    seeking = seek(school, "Climb")
    school.act(skill_list.merge_skills, school.climb, school.campaign.skills.get(name="Search"))
    assert write_a_mentor(school, seeking) == ("Search", "LEGEND")


def test_an_answer_and_a_withdrawal_that_cross_lose_nothing(school):
    answered, withdrawn = seek(school, "Swim"), seek(school, "Ride")
    school.post(school.gm, "answer-seeking", answered, word="Try the docks")
    assert "just answered" in refusal(close(school, answered, answered=False))
    close(school, withdrawn, answered=False)
    for seeking in answered, withdrawn:
        late = school.post(school.gm, "answer-seeking", seeking, word="Nobody")
        assert "answered or withdrawn meanwhile" in refusal(late)
    assert (fresh(answered).word, fresh(answered).closed) == ("Try the docks", False)
    said = form_data(school.get(school.gm, "new-mentor", seeking=seek(school, "Ride").pk))
    school.post(school.gm, "new-mentor", **said | {"name": "Yew", "seeking": withdrawn.pk})
    assert not school.campaign.mentors.get(name="Yew").shown


def test_it_is_refused_twice_too_often_and_for_a_skill_that_nobody_could_teach(school):
    def refused(skill):
        return refusal(school.post(school.owner, "seek", school.wren, skill=skill))

    school.correct("MASTER")
    assert "Nobody is far enough ahead" in refused("climb")
    for number in range(limits.SEEKINGS):
        seek(school, f"Lore {number}")
    assert "already" in refused("LORE 0")
    assert "Withdraw one first" in refused("Swim")
    assert Seeking.objects.count() == limits.SEEKINGS


def test_a_borrower_neither_seeks_nor_sees_it(school):
    seek(school, "Swim")
    school.act(tonight.lend, school.wren, school.other)
    assert school.post(school.other, "seek", school.wren, skill="Ride").status_code == 403
    assert "Swim" not in school.page(school.other)


@pytest.mark.parametrize("gone", ["dead", "retired", "undone"])
def test_that_of_somebody_who_is_gone_waits_for_nobody(school, gone):
    fern = school.character("Fern", seat=school.owner)
    seek(school, "Swim", fern)
    if gone == "undone":
        school.undo(fern.entries.get())
    else:
        school.act(editing.set_status, fern, gone)
    assert alerts(school, school.gm) == ""
    assert "Swim" not in school.page(school.owner)


def test_a_mentor_who_is_hidden_again_keeps_a_new_name_secret(school):
    school.post(school.gm, "answer-seeking", seek(school, "Climb"), mentor=school.ash.pk)
    school.act(mentors.write_down, school.ash, {}, shown=False)
    school.act(mentors.write_down, school.ash, {}, name="Ash the traitor")
    assert "traitor" not in text(school.get(school.owner, "training"))


def test_a_slip_in_the_skills_name_is_asked_about(school):
    asked = school.post(school.owner, "seek", school.wren, skill="Serch", questions="drawn")
    assert "Search? Type that if so" in text(asked)
    assert not Seeking.objects.exists()
