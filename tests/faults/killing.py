"""Kills a command at each of its steps in turn: python -m tests.faults.killing OUT COMMAND ...

A step is a rename, a deletion, or the record of a migration. OUT/N-killed is the data folder as
the kill left it, and OUT/N-next as the next start left it. Forking saves starting Python each time.
A kill that left the very bytes that the last one did needs no next start of its own.
"""

import gc
import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection


def run(arguments, fatal_step=None):
    """The command's exit code."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    steps = count()

    def step(is_one):
        if is_one and next(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def watch_sql(execute, sql, *rest):
        step(sql.startswith('INSERT INTO "django_migrations"'))
        return execute(sql, *rest)

    sys.addaudithook(lambda event, details: step(event in ("os.rename", "os.remove")))
    with connection.execute_wrapper(watch_sql):
        call_command(*arguments)
    os._exit(0)


def contents(folder):
    return sorted(each.read_bytes() for each in folder.rglob("*") if each.is_file())


def main(out, *arguments):
    django.setup()
    call_command("check", verbosity=0)  # imports nearly everything, once
    gc.disable()  # or each short-lived fork would look through all of that, and so copy it
    data, out = settings.DATA, Path(out)
    shutil.copytree(data, out / "before")
    last = None
    for step in count():
        code = run(arguments, step)
        assert code in (0, -signal.SIGKILL)
        shutil.copytree(data, out / f"{step:02}-killed")
        if (left := contents(data)) != last:
            last = left
            assert run(["audit"]) == 0, f"no start after a kill at step {step}"
            shutil.copytree(data, out / f"{step:02}-next")
        shutil.rmtree(data)
        shutil.copytree(out / "before", data)
        if code == 0:
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
