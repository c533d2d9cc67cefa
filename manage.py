#!/usr/bin/env python
"""Django's command line, for developers. Players and hosts use `skillbook`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("SKILLBOOK_DEBUG", "on")
    execute_from_command_line(sys.argv)
