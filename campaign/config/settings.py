"""No setting is required. docs/hosting.md lists the environment variables."""

import hashlib
import re
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from campaign import limits
from campaign.config.folder import data_folder, name_of, secret_in

env = environ.Env()

DATA = data_folder()
SECRET_KEY = secret_in(DATA)
FOLDER_NAME = name_of(DATA)
DEBUG = env.bool("SKILLBOOK_DEBUG", default=False)

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent.parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# Addresses

PUBLIC_URL: str = env.str("SKILLBOOK_URL", default="").strip().rstrip("/").lower()
if PUBLIC_URL and not re.fullmatch(r"https?://([a-z\d.-]+|\[[a-f\d:]+\])(:\d{1,5})?", PUBLIC_URL):
    raise ImproperlyConfigured(
        "SKILLBOOK_URL must be an address with no path, like https://skillbook.example.org."
    )
_public = urlsplit(PUBLIC_URL)
# `skillbook --lan` hands these to its worker processes: this machine's names, the best first.
LAN_HOSTS: list[str] = env.list("_SKILLBOOK_LAN_HOSTS", default=[])

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *LAN_HOSTS]
if host := _public.hostname:
    ALLOWED_HOSTS.append(f"[{host}]" if ":" in host else host)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # The host's other subdomains, and the browsers' preload list, are not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DISCORD_API: str = env.str("SKILLBOOK_DISCORD_API", default="https://discord.com/api/v10")

# Database

THREADS = 8
LOCK_WAIT_SECONDS = 5

if url := env.str("DATABASE_URL", default=""):
    try:
        if not url.startswith(("postgres://", "postgresql://")):
            raise ValueError
        _database = env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name, with any / ? # or @ "
            "in the password percent-encoded. Leave it unset for SQLite."
        ) from None
    # Each thread keeps a connection, checked once a request. A pool is slower to recover.
    _database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    # Nothing outlives a transaction, since a pooler may give the next one another session.
    _database |= {"ENGINE": "campaign.config.postgresql", "DISABLE_SERVER_SIDE_CURSORS": True}
    _database["OPTIONS"] = {
        "connect_timeout": 4,
        "server_side_binding": True,
        **_database.get("OPTIONS", {}),
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "skillbook.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # On macOS only fullfsync reaches the disk itself. Elsewhere it does nothing.
            # Without secure_delete, what was deleted could still be read in a backup.
            "init_command": (
                "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA secure_delete=ON"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Django

INSTALLED_APPS = [
    "campaign",
    "sheets",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "lucide",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.accounts.middleware.keep_signed_in",
    "campaign.web.middleware.explain_wrong_method",
    "campaign.web.middleware.never_stale",
    "campaign.web.middleware.limit_writes",
    "campaign.web.too_large.refuse_unread",
]

DATA_UPLOAD_MAX_NUMBER_FIELDS = 4 * limits.CHARACTERS  # a reward has three for each
# A spreadsheet's cells travel in its preview. `refuse_unread` holds other forms to less.
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.SPREADSHEET_BYTES + limits.ENVELOPE_BYTES

ROOT_URLCONF = "campaign.config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
                "campaign.pages.context",
                "campaign.backups.alarms.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
                "campaign.templatetags.common",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "campaign.config.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = ASSETS / "static" / "root"  # iOS looks for its home screen icon there
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

CACHES = {"default": {"BACKEND": "campaign.config.cache.MemoryCache"}}

AUTH_USER_MODEL = "campaign.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "campaign.accounts.sessions"
# Cookies ignore the port, so each Skillbook on a computer needs a name of its own.
SESSION_COOKIE_NAME = f"skillbook_session_{hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]}"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 365 * 24 * 3600
CSRF_COOKIE_NAME = "skillbook_csrf"
CSRF_FAILURE_VIEW = "campaign.web.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
]
LANGUAGE_COOKIE_NAME = "skillbook_language"
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacted": {"()": "campaign.config.logs.RedactingFormatter"}},
    "filters": {"outage": {"()": "campaign.config.logs.OutageFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "redacted",
            "filters": ["outage"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.SuspiciousSession": {"level": "ERROR"},  # a cookie from another folder
    },
}
