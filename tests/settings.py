"""The real settings, with a throwaway data folder that a real server can share."""

import atexit
import os
import shutil
import tempfile

os.environ["SKILLBOOK_DATA"] = tempfile.mkdtemp(prefix="skillbook-test-")
os.environ.pop("SKILLBOOK_URL", None)
# No socket can be opened to this, here or in a process that a test starts. Stand-ins replace it.
os.environ["SKILLBOOK_DISCORD_API"] = "nowhere:"
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread
atexit.register(shutil.rmtree, os.environ["SKILLBOOK_DATA"], ignore_errors=True)

from campaign.config.settings import *  # noqa: F403
from campaign.config.settings import DATABASES

# For speed. A server that a test starts has the real ones.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each new client would list every static file

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
