from typing import ClassVar, Protocol, Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.db.models.fields.json import KT
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.models import Campaign, Seat
from sheets.models.characters import Character, Skill

KIND_LENGTH = 12
# A skill roll with something at stake. A sealed one counts once it is revealed.
ATTEMPT = models.Q(success__isnull=False, practice=False)


class HasKind(Protocol):
    kind: ClassVar[str]


def fact(path: str) -> models.Expression:
    """A field of an entry's event, as text, for a query. "target__number" looks inside one."""
    return KT(f"facts__{path}")


class Entries(models.QuerySet["Entry"]):
    """The ways to narrow the log."""

    def standing(self) -> Self:
        """Without what was undone. A reveal goes with its sealed roll."""
        # Not `undo=None`: PostgreSQL expects no such row, so it would join every undo.
        undos = Entry.with_secrets.all()
        return self.filter(
            ~Exists(undos.filter(undoes=OuterRef("pk"))),
            ~Exists(undos.filter(undoes=OuterRef("reveals"))),
        )

    def of(self, *events: type[HasKind]) -> Self:
        return self.filter(kind__in=[event.kind for event in events])

    def attempts(self) -> Self:
        return self.filter(ATTEMPT)

    def saying(self, **fields: object) -> Self:
        """Those whose event has these values, none of which may be a default."""
        return self.filter(**{f"facts__{field}": value for field, value in fields.items()})

    def having(self, field: str) -> Self:
        """Those whose event has something other than its default in a field."""
        return self.filter(facts__has_key=field)

    def lacking(self, field: str) -> Self:
        return self.exclude(facts__has_key=field)


class WithoutSecrets(models.Manager["Entry"]):
    def get_queryset(self) -> models.QuerySet["Entry"]:
        return super().get_queryset().filter(is_secret=False)


PublicEntries = WithoutSecrets.from_queryset(Entries)


class Entry(models.Model):
    """One thing that happened. It never changes: an undo or a reveal is a later entry."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="entries")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=KIND_LENGTH)  # of event
    at = models.DateTimeField()
    seat = models.ForeignKey(Seat, models.CASCADE, db_index=False, related_name="entries")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, db_index=False, related_name="entries"
    )
    skill = models.ForeignKey(
        Skill, models.CASCADE, null=True, blank=True, db_index=False, related_name="entries"
    )
    course = models.ForeignKey(
        "sheets.Course", models.CASCADE, null=True, blank=True, related_name="entries"
    )
    call = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="answers")
    undoes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="undo"
    )
    reveals = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="reveal"
    )

    # Of an attempt whose dice everyone may see. These are columns so that they can be summed.
    success = models.BooleanField(null=True, blank=True)
    practice = models.BooleanField(default=False)
    chance = models.FloatField(default=0)
    expected = models.FloatField(default=0)  # letters, tallies or ticks, on average
    earned = models.PositiveSmallIntegerField(default=0)

    # Names, faces and ratings as they were at the time. sheets.log.events reads them.
    facts = models.JSONField(default=dict)

    # Players do not know that it happened (B6). Only a reveal changes this: see `log/secrets.py`.
    is_secret = models.BooleanField(default=False, db_default=False)

    objects = PublicEntries()  # first, so that `campaign.entries` and the like keep secrets too
    with_secrets = Entries.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_entry_per_number")
        ]
        indexes = [
            models.Index(fields=["campaign", "kind", "number"], name="entries_by_kind"),
            models.Index(fields=["character", "number"], name="entries_by_character"),
            models.Index(fields=["seat", "number"], name="entries_by_seat"),
            models.Index(fields=["skill", "number"], name="entries_by_skill"),
            # Finds one character's rolls of one skill, for its story.
            models.Index(
                fields=[
                    "campaign",
                    "character",
                    "skill",
                    "success",
                    "practice",
                    "earned",
                    "expected",
                ],
                condition=models.Q(success__isnull=False),
                name="rolls_to_add_up",
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.campaign_id, self.number])

    @classmethod
    def visible_to(cls, seat: Seat) -> Entries:
        """The whole log of a seat's campaign, as far as that seat knows of it."""
        return (cls.with_secrets if seat.is_gm else cls.objects).filter(campaign=seat.campaign_id)


class Counter(models.TextChoices):
    """What an effect changes. All but the first three are fields of a character."""

    SKILL = "skill", gettext_lazy("Skill")
    BAR = "bar", gettext_lazy("Bar on training")
    TICK = "tick", gettext_lazy("Tick")
    LEVEL = "level", gettext_lazy("Level")
    XP = "xp", gettext_lazy("XP")
    HP = "hp", gettext_lazy("HP")
    HP_MAX = "hp_max", gettext_lazy("Full HP")
    COIN = "coin", gettext_lazy("Coin")
    WAITING = "waiting", gettext_lazy("Unspent awards")


class Effect(models.Model):
    """One change that an entry actually made."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="effects")
    character = models.ForeignKey(Character, models.CASCADE, db_index=False, related_name="effects")
    counter = models.CharField(max_length=10, choices=Counter)
    skill = models.ForeignKey(Skill, models.CASCADE, null=True, blank=True, related_name="effects")
    before = models.IntegerField()
    after = models.IntegerField()
    joined = models.BooleanField(default=False)  # this put the skill on the sheet

    class Meta:
        indexes = [models.Index(fields=["character", "counter", "skill"], name="effects_by_sheet")]


class Seal(models.Model):
    """How a sealed roll fell, kept out of the log until a reveal moves it there (B6)."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="seal")
    outcome = models.JSONField()


class GameSession(models.Model):
    """A range of entry numbers. Entries outside every range are downtime."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=limits.NAME, blank=True)
    write_up = models.TextField(blank=True, db_default="")  # in Markdown
    began = models.DateTimeField()
    first_entry = models.PositiveIntegerField()
    last_entry = models.PositiveIntegerField(null=True, blank=True)  # empty while it is open

    class Meta:
        indexes = [models.Index(fields=["campaign", "number"], name="sessions_in_order")]

    def __str__(self) -> str:
        name = _("Session {number}: {title}") if self.title else _("Session {number}")
        return name.format(number=self.number, title=self.title)

    def get_absolute_url(self) -> str:
        return reverse("recap", args=[self.campaign_id, self.pk])

    def span(self) -> models.Q:
        end = models.Q(number__lte=self.last_entry) if self.last_entry else models.Q()
        return models.Q(number__gte=self.first_entry) & end

    def entries(self) -> Entries:
        return Entry.objects.filter(self.span(), campaign=self.campaign_id)


class FormerSession(models.Model):
    """A game session that was merged away, under the key that it had, which links still hold."""

    into = models.ForeignKey(GameSession, models.CASCADE, related_name="former_sessions")


class Note(models.Model):
    """Somebody's words about an entry or a game session."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="notes")
    game_session = models.ForeignKey(
        GameSession, models.CASCADE, null=True, blank=True, related_name="notes"
    )
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notes")
    at = models.DateTimeField()
    text = models.TextField()
    folded = models.TextField()  # for search: SQLite ignores case in ASCII only

    @property
    def about(self) -> Entry | GameSession:
        about = self.entry or self.game_session
        assert about
        return about
