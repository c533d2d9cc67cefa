"""Links and secrets stay out of the server's log."""

import logging

import pytest
from django.conf import settings
from django.db import IntegrityError, connection, transaction

from campaign.accounts import links
from campaign.config.logs import RedactingFormatter
from campaign.models import Campaign
from campaign.writing import stream as live
from tests.campaign.visitors import browser


@pytest.mark.on_postgresql
def test_failing_requests_leave_no_secret_in_the_log(server, table):
    paths = [
        links.for_account(table.owner.account),
        f"/join/{table.campaign.join_code}/again/",
        live.stream_path(table.campaign),
    ]
    password, before = "a long rope", len(server.output())
    with browser(server, table.client(table.gm)) as phone:
        secrets = [*(each.value for each in phone.cookies.jar), password, settings.SECRET_KEY]
        for path in paths[:2]:
            assert phone.get(path, headers={"Host": "elsewhere.example"}).status_code == 400
            assert phone.post(path, headers={"X-CSRFToken": "stale"}).status_code == 403
        phone.post("/sign-in/", data={"username": "olive", "password": password})
        with phone.stream("GET", paths[2]):
            pass
        with connection.cursor() as cursor:
            cursor.execute("ALTER TABLE campaign_link RENAME COLUMN digest TO mislaid")
            try:
                assert phone.get(paths[0]).is_server_error
            finally:
                cursor.execute("ALTER TABLE campaign_link RENAME COLUMN mislaid TO digest")
    log = server.output()[before:]
    assert "/link/…" in log
    assert "/join/…" in log
    for secret in secrets + [path.split("/")[2] for path in paths]:
        assert secret not in log


@pytest.mark.on_postgresql
def test_a_row_that_the_database_refuses_is_not_quoted(table):
    code = table.campaign.join_code
    with pytest.raises(IntegrityError) as raised, transaction.atomic():
        Campaign.objects.create(join_code=code)
    record = logging.makeLogRecord({"exc_info": (raised.type, raised.value, raised.tb)})
    logged = RedactingFormatter().format(record)
    assert "IntegrityError" in logged
    assert code not in logged
