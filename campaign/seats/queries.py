from campaign.models import Campaign, Knock, Seat


def seat_of(account_id: int | None, campaign: Campaign) -> Seat | None:
    return Seat.objects.open_to(account_id).filter(campaign=campaign).first()


def heir_to(gm: Seat) -> Seat | None:
    """The earliest other GM who is seated."""
    others = gm.campaign.seats.filter(is_gm=True, account__isnull=False).exclude(pk=gm.pk)
    return others.order_by("pk").first()


def knocks_for(seat: Seat) -> list[Knock]:
    """Only a GM hears them."""
    if not seat.is_gm:
        return []
    knocks = Knock.objects.filter(seat__campaign=seat.campaign_id)
    return list(knocks.select_related("seat").order_by("pk"))
