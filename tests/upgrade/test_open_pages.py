"""What a page of the first release is told when it is still open after the upgrade."""

import pytest


def asked_by(element):
    return {"HX-Request": "true", "HX-Trigger": element, "HX-Target": element}


def test_it_hears_of_the_upgrade_and_is_not_redrawn(letters):
    answer = letters.player.get(f"{letters.sheet_url('Wren')}/", headers=asked_by("connection"))
    assert answer.status_code == 204
    assert answer.headers["Skillbook-Release"]


@pytest.mark.parametrize("is_released", [True, False])
def test_only_its_own_script_sends_a_dialog(letters, is_released):
    """With htmx listening as well, one face of a real die would make two rolls."""
    sheet, player = letters.sheet_url("Wren"), letters.player
    opens, sends = asked_by("messages" if is_released else "prompt"), asked_by("outbox")
    sends["X-CSRFToken"] = player.cookies["skillbook_csrf"]
    if not is_released:
        sends["Skillbook-Account"] = str(letters.seat("Olive")["account_id"])
    roll = {"key": "a-waiting-roll", "skill": "Climb", "real": "on"}
    for dialog in (
        player.get(f"{sheet}/level/", headers=opens),
        player.post(f"{sheet}/roll/", data=roll, headers=sends),
    ):
        before_form, _ = dialog.text.split("hx-post", 1)
        assert ("<div hx-disable>" in before_form) == is_released
