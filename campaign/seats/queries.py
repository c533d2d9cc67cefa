from campaign.models import Knock, Seat


def knocks_for(seat: Seat) -> list[Knock]:
    """Only a GM hears them."""
    if not seat.is_gm:
        return []
    knocks = Knock.objects.filter(seat__campaign=seat.campaign_id)
    return list(knocks.select_related("seat").order_by("pk"))
