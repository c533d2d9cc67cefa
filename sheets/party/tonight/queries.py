"""Who is at the table tonight."""

from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from campaign.models import Campaign
from campaign.redrawing.regions import cached
from sheets.log.events import event_of, kinds
from sheets.models import Character, Entry, Status
from sheets.models.log import fact
from sheets.party.tonight.events import Lent, Picked

SMALL_CAMPAIGN = 8  # characters in play, all of whom are taken to be here


class Attendance(NamedTuple):
    in_play: int
    picked: int

    @property
    def is_settled(self) -> bool:
        """Everybody is here, so that nobody can join by rolling."""
        return self.picked == self.in_play or not (self.picked or self.in_play > SMALL_CAMPAIGN)


def attendance(campaign: Campaign) -> Attendance:
    def count() -> Attendance:
        playing = campaign.characters.filter(status=Status.ACTIVE)
        picks = list(playing.values_list("picked", flat=True))
        return Attendance(len(picks), 0 if campaign.has_lapsed else sum(picks))

    return cached(campaign, "attendance", [], count)


def here(campaign: Campaign, playing: list[Character]) -> list[Character]:
    """Those picked, or else those of the last game session, and any who have joined since."""
    picked = [] if campaign.has_lapsed else [each for each in playing if each.picked]
    if Attendance(len(playing), len(picked)).is_settled:
        return playing
    if picked:
        since = campaign.entries.of(Picked).order_by("-number").values("number")[:1]
        joined = _joined_since(campaign, Subquery(since))
    else:
        over = campaign.game_sessions.exclude(Q(last_entry=None) if campaign.is_playing() else Q())
        began = over.order_by("-number").values("first_entry")[:1]
        joined = _joined_since(campaign, Subquery(began))
        joined |= {each.pk for each in playing if each.lent_to_id and not campaign.has_lapsed}
    return [each for each in playing if each in picked or each.pk in joined] or playing


def last_here(campaign: Campaign, playing: list[Character]) -> list[Character]:
    """Like `here`, but a game session's pick outlasts it until the next begins or is picked for."""
    is_picked = any(each.picked for each in playing) and not campaign.has_lapsed
    if is_picked or campaign.is_playing():
        return here(campaign, playing)
    pick = campaign.entries.of(Picked).order_by("number").last()
    if not pick or campaign.game_sessions.exclude(last_entry__lt=pick.number).count() > 1:
        return here(campaign, playing)
    # The pick has the names as they were then, and so has each character's entry before it.
    earlier = Entry.objects.filter(character=OuterRef("pk"), number__lt=pick.number)
    then = earlier.order_by("-number").values(called_then=fact("name"))[:1]
    names = dict(campaign.characters.values_list("pk", Subquery(then)))
    event, joined = event_of(pick), _joined_since(campaign, pick.number)
    picked = event.names if isinstance(event, Picked) else ()
    return [each for each in playing if names[each.pk] in picked or each.pk in joined] or playing


def _joined_since(campaign: Campaign, number: Subquery | int) -> set[int]:
    """By rolling, or by a loan that was not taken back.

    A sealed roll would give itself away by counting, and practice is not play (B5).
    """
    since = campaign.entries.filter(number__gte=number).exclude(character=None)
    rolls = since.standing().filter(
        kind__in=kinds(lambda event: event.is_play), practice=False, seal=None
    )
    loans = since.of(Lent).order_by("number").values_list("character", fact("ended"))
    lent = {character for character, ended in dict(loans).items() if not ended}
    return lent | set(rolls.values_list("character", flat=True).distinct())
