"""The `skillbook` command: a short list of management commands, with one-line failures."""

import gc
import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands, load_command_class
from django.db import DatabaseError

from campaign.backups.checking import is_damage

COMMANDS = {
    "serve": "serve",
    "demo": "demo",
    "link": "link",
    "export": "export_campaign",
    "import": "import_campaign",
    "backup": "backup",
    "restore": "restore",
    "audit": "audit",
    "read-party": "read_party",
    "check": "check",
}


def main() -> None:
    arguments = sys.argv[1:]
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    if name not in COMMANDS:
        sys.exit(f"Skillbook has no command “{name}”. It has: {', '.join(COMMANDS)}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # names come in any alphabet
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    try:
        gc.disable()  # all that is imported stays, so looking through it for garbage is wasted
        django.setup()
        gc.freeze()
        gc.enable()
        command = load_command_class(get_commands()[COMMANDS[name]], COMMANDS[name])
        command.run_from_argv(["skillbook", name, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        advice = ". Run “skillbook restore” with a backup." if is_damage(error) else ""
        sys.exit(f"Skillbook cannot use its database: {' '.join(str(error).split())}{advice}")
    except KeyboardInterrupt:
        sys.exit(130)
