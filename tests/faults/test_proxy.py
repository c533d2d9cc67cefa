"""Behind nginx with HTTPS, configured by the block in docs/hosting.md."""

import re
import shutil
import socket
import subprocess
from types import SimpleNamespace

import pytest
from django.conf import settings
from playwright.sync_api import expect

from campaign.accounts import links
from tests.browser.pages import button, die, result, waiting
from tests.faults.game import assert_audit_is_clean
from tests.server import Server, eventually, free_port, skillbook, url_of_test_database

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
    "-subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
)

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl")), reason="nginx or openssl is not installed"
)


def configuration(folder, plain, secure, upstream):
    """The documented block, with only its ports and files changed."""
    docs = (settings.ASSETS / "docs/hosting.md").read_text()
    [block] = re.findall(r"```nginx\n(.*?)```", docs, re.DOTALL)
    for documented, here in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "127.0.0.1:8000;": f"127.0.0.1:{upstream};",
        "/etc/letsencrypt/live/skillbook.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert documented in block
        block = block.replace(documented, here)
    assert block.count("listen ") == block.count("listen 127.0.0.1:")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    return f"""
        daemon off; master_process off; pid nginx.pid; error_log main.log; events {{}}
        http {{ access_log access.log; {temporary} {block} }}
    """


@pytest.fixture
def site(transactional_db, tmp_path):
    plain, secure = free_port(), free_port()
    url = f"https://127.0.0.1:{secure}"
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)

    def is_listening():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", secure)) == 0

    with Server(settings.DATA, url_of_test_database(), SKILLBOOK_URL=url) as server:
        (tmp_path / "nginx.conf").write_text(configuration(tmp_path, plain, secure, server.port))
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                eventually(is_listening)
                yield SimpleNamespace(url=url, plain=f"http://127.0.0.1:{plain}", server=server)
            finally:
                nginx.kill()


def test_play_behind_nginx(site, table, devices, tmp_path):
    secret = [links.for_account(seat.account) for seat in (table.owner, table.other)]
    player, onlooker = (devices.open(site, ignore_https_errors=True) for _ in secret)
    onlooker.clock.install(time=0)
    for page, link in zip((player, onlooker), secret, strict=True):
        page.goto(site.plain + link)
        assert page.url == site.url + link
        button(page, "Continue").click()
        page.wait_for_url("**/campaigns/**")
        page.goto(table.url("sheet", table.wren))
    assert all(cookie["secure"] for cookie in player.context.cookies())

    onlooker.clock.pause_at(3600)  # it cannot poll now, so only the stream can tell it
    for skill in ("Climb", "Search"):
        die(player, skill).click()
        expect(result(onlooker)).to_contain_text(skill)
    onlooker.clock.resume()

    site.server.kill()
    die(player, "Climb").click()
    expect(waiting(player, ", waiting")).to_be_visible()
    with onlooker.expect_response(lambda r: "/live/" in r.url and r.status == 502):
        pass
    with onlooker.expect_response(lambda r: "/live/" in r.url and r.ok, timeout=120_000):
        site.server.start()
    expect(result(onlooker)).to_contain_text("Climb")
    assert len(table.entries("roll")) == 3
    assert_audit_is_clean(site.server)

    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert not re.search("/(link|live)/", logs)
    deployed = {"SKILLBOOK_URL": site.url, "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    check = skillbook(tmp_path, "check", "--deploy", **deployed)
    assert "no issues" in check.stdout, check
