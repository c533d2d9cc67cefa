"""The commands as a host or a developer types them."""

import re
import shutil
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import httpx
import psutil
import pytest

from tests.campaign.visitors import browser, press_continue
from tests.server import Server, environment, skillbook

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def only_line(result):
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_a_first_start_makes_a_host_who_can_always_get_back_in(tmp_path):
    data = tmp_path / "new" / "folder"
    with Server(data) as server, browser(server) as host, browser(server) as laptop:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        (link,) = re.findall(r"http\S+/link/\S+", server.output())
        assert "New campaign" in press_continue(host, link, name="Hana").text
        assert (data / "secret").stat().st_mode & 0o077 == 0
        assert "URLconf" not in host.get("/nowhere/").text

        server.kill()
        server.start()
        assert server.output().count("/link/") == 1
        assert "New campaign" in host.get("/").text

        link = skillbook(data, "link", "Hana").stdout.split()[1]
        assert link.startswith(f"http://localhost:{server.port}/")
        assert "New campaign" in press_continue(laptop, link).text


def test_a_public_address_sets_hosts_origins_and_secure_cookies(tmp_path):
    public = "https://dice.example.org"
    with Server(tmp_path, SKILLBOOK_URL="https://Dice.Example.org/") as server:
        path = re.search(rf"{public}(/link/\S+)", server.output())[1]
        with httpx.Client(base_url=server.url, trust_env=False) as proxy:
            assert proxy.get(path).headers["Location"] == public + path
            proxy.headers.update({"Host": "dice.example.org", "X-Forwarded-Proto": "https"})
            cookie = proxy.get(path).headers["Set-Cookie"]
            assert "Secure" in cookie
            pair = cookie.partition(";")[0]
            proxy.headers.update({"Cookie": pair, "X-CSRFToken": pair.partition("=")[2]})
            assert proxy.post(path, headers={"Origin": "https://example.com"}).status_code == 403
            signed_in = proxy.post(path, headers={"Origin": public})
            assert re.search(r"skillbook_session_\w+=.*Secure", signed_in.headers["Set-Cookie"])


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = only_line(skillbook(tmp_path, "--port", port))
    assert line == f"Port {port} is taken. Choose another with --port."


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    data = tmp_path / "file" / "data"
    assert f"cannot write to its data folder, {data} " in only_line(skillbook(data))


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "skillbook.sqlite3").write_text("not a database" * 100)
    assert "cannot use its database" in only_line(skillbook(tmp_path, "link", "Hana"))


def test_an_absent_postgresql_gets_one_line_that_says_why(tmp_path):
    url = f"postgres:///skillbook?host={tmp_path}"
    line = only_line(skillbook(tmp_path, "link", "Hana", database_url=url))
    assert "cannot use its database" in line
    assert str(tmp_path) in line


@pytest.mark.parametrize(
    ("arguments", "env", "says"),
    [
        (["--port", "70000"], {}, "no port 70000"),
        (["dance"], {}, "no command “dance”"),
        (["check"], {"SKILLBOOK_URL": "example.org"}, "SKILLBOOK_URL must"),
        (["check"], {"SKILLBOOK_URL": "https://example.org/dice"}, "SKILLBOOK_URL must"),
        (["check"], {"SKILLBOOK_URL": "http://["}, "SKILLBOOK_URL must"),
        (["check"], {"DATABASE_URL": "mysql://localhost/dice"}, "DATABASE_URL must"),
        (["check"], {"DATABASE_URL": "postgres://me:pass/word@localhost/x"}, "DATABASE_URL must"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, arguments, env, says):
    assert says in only_line(skillbook(tmp_path, *arguments, **env))


def test_the_version_is_skillbooks_and_not_djangos(tmp_path):
    assert skillbook(tmp_path, "--version").stdout == f"Skillbook {version('skillbook')}\n"


def test_manage_py_migrates_and_has_a_shell(tmp_path):
    def manage(*arguments):
        env = environment(tmp_path)
        del env["DJANGO_SETTINGS_MODULE"]
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.check_output(command, env=env, text=True)

    assert "Applying sheets.0001" in manage("migrate")
    assert manage("shell", "-v0", "-c", "print(Campaign.objects.count())") == "0\n"


@pytest.mark.parametrize(
    ("python", "says"),
    [('[ "$1" = -c ]', "apt install python3-venv"), ("false", "needs Python 3.11")],
)
def test_script_run_says_what_python_lacks(tmp_path, python, says):
    shutil.copytree(ROOT / "script", tmp_path / "script")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    tools = tmp_path / "bin"
    tools.mkdir()
    for tool in ("dirname", "cat", "cksum", "rm"):
        (tools / tool).symlink_to(shutil.which(tool))
    (tools / "python3").write_text(f"#!/bin/sh\n{python}\n")
    (tools / "python3").chmod(0o755)
    result = subprocess.run(
        tmp_path / "script/run", env={"PATH": str(tools)}, capture_output=True, text=True
    )
    assert says in only_line(result)
