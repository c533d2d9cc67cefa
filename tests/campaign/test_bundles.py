import re

from django.conf import settings

from campaign.web.bundles import PARTS, bundle_url


def test_every_part_is_served_in_order(client, db):
    for name, parts in PARTS.items():
        response = client.get(bundle_url(name))
        texts = [(settings.ASSETS / "static" / part).read_text() for part in parts]
        comment = r"(?s)/\*.*?\*/" if name.endswith(".css") else r"(?m)^ *//.*"
        assert response.text == re.sub(comment, "", "\n".join(texts))
        assert "immutable" in response["Cache-Control"]
    assert client.get(bundle_url("settings.py")).status_code == 404
