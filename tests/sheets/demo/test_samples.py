from django.urls import reverse

from campaign.models import Account, Campaign
from sheets.demo import samples
from sheets.files.audit import differences
from sheets.gear.packs import Pack


def test_the_button_adds_three_campaigns_with_whole_sheets(table, monkeypatch):
    add = samples.add_samples
    monkeypatch.setattr(samples, "add_samples", lambda gm: add(gm, entries=70))
    Account.objects.update(may_make_campaigns=True)
    for _ in range(2):
        assert table.client(table.gm).post(reverse("add-samples")).url == "/"
    salt_road, barrow_hill, fog = Campaign.objects.exclude(pk=table.campaign.pk).order_by("pk")
    assert {"roll", "growth-open", "growth"} <= {entry.kind for entry in fog.entries.all()}
    assert not list(differences(fog))
    assert {"dice", "gear", "roll"} <= {entry.kind for entry in salt_road.entries.all()}
    for campaign in salt_road, barrow_hill:
        assert not list(differences(campaign))
        assert "Reaction 2d6" in campaign.party_sheet.gm_lines
        for character in campaign.characters.all():
            assert character.field_values.count() == 7
            assert character.xp_mark
            assert any(row.line.dice for row in Pack(character).rows())
