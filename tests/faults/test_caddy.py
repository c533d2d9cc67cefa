"""Behind Caddy, configured by the Caddyfile that compose's `https` profile uses."""

import json
import os
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from campaign import limits
from campaign.accounts import links
from campaign.models import Account, Campaign
from tests.browser.pages import button, die, field, result
from tests.server import Server, eventually, free_port, url_of_test_database

pytestmark = pytest.mark.skipif(
    not (shutil.which("caddy") or os.environ.get("CI")), reason="Caddy is not installed"
)


def configuration(folder, env, plain, upstream):
    """The real file, kept to this machine. That is checked before Caddy is started."""
    text = (settings.ASSETS / "Caddyfile").read_text()
    local = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1", f"http_port {plain}"]
    for real, here in {
        "admin off": "\n".join(["admin off", *local]),
        "skillbook:8000": f"127.0.0.1:{upstream}",
    }.items():
        assert text.count(real) == 1
        text = text.replace(real, here)
    (folder / "Caddyfile").write_text(text)
    adapted = subprocess.check_output(["caddy", "adapt"], cwd=folder, env=env)

    config = json.loads(adapted)
    apps = config["apps"]
    assert config["admin"] == {"disabled": True}
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    [policy] = apps["tls"]["automation"]["policies"]
    assert policy["issuers"] == [{"module": "internal"}]
    [server] = apps["http"]["servers"].values()
    assert [address.partition(":")[0] for address in server["listen"]] == ["127.0.0.1"]
    (folder / "caddy.json").write_bytes(adapted)
    return folder / "caddy.json"


@pytest.fixture
def site(transactional_db, tmp_path):
    plain, domain = free_port(), f"localhost:{free_port()}"
    url, log = f"https://{domain}", tmp_path / "caddy.log"
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "SKILLBOOK_DOMAIN": domain}

    def has_certificate():
        assert caddy.poll() is None, log.read_text()
        return "certificate obtained successfully" in log.read_text()

    with Server(settings.DATA, url_of_test_database(), SKILLBOOK_URL=url) as server:
        command = ["caddy", "run", "--config", configuration(tmp_path, env, plain, server.port)]
        with log.open("w") as out, subprocess.Popen(command, env=env, stderr=out) as caddy:
            try:
                eventually(has_certificate)
                trusting = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
                with httpx.Client(base_url=url, verify=trusting, trust_env=False) as client:
                    yield SimpleNamespace(
                        url=url,
                        plain=f"http://localhost:{plain}",
                        server=server,
                        client=client,
                        log=log,
                    )
            finally:
                caddy.kill()


def sign_in(devices, site, seat):
    page, link = devices.open(site, ignore_https_errors=True), links.for_account(seat.account)
    page.clock.install(time=0)
    page.goto(site.plain + link)
    assert page.url == site.url + link
    button(page, "Continue").click()
    page.wait_for_url(lambda url: "/link/" not in url)
    assert all(cookie["secure"] for cookie in page.context.cookies())
    return page


def test_play_behind_caddy(site, table, devices, tmp_path):
    player, gm = (sign_in(devices, site, seat) for seat in (table.owner, table.gm))
    for page in player, gm:
        page.goto(table.url("sheet", table.wren))
    gm.clock.pause_at(3600)  # it cannot poll now, so only the stream can tell it
    for skill in ("Climb", "Search"):
        die(player, skill).click()
        expect(result(gm)).to_contain_text(skill)
    assert len(table.entries("roll")) == 2

    Account.objects.filter(pk=table.gm.account_id).update(may_make_campaigns=True)
    exported = table.get(table.gm, "export-campaign").getvalue()
    gm.clock.resume()
    for over, answer in (limits.MB, "The most is 100 MB"), (0, "Imported."):
        file = tmp_path / "road.json"
        file.write_bytes(exported.ljust(limits.CAMPAIGN_FILE_BYTES + over))
        gm.goto(reverse("import-campaign"))
        field(gm, "Campaign file").evaluate("box => delete box.dataset.most")  # so that it is sent
        field(gm, "Campaign file").set_input_files(file)
        button(gm, "Import").click(timeout=120_000)
        expect(gm.get_by_text(answer)).to_be_attached()
    file.unlink()
    assert Campaign.objects.count() == 2

    site.server.kill()
    invitation = reverse("join", args=[table.campaign.join_code])
    assert site.client.get(invitation).status_code == 502
    eventually(lambda: '"status":502' in site.log.read_text())
    assert table.campaign.join_code not in site.log.read_text()
    assert "/live/" not in site.log.read_text()
