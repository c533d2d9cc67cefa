import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import ShortText, tick
from campaign.guards import AsShownForm, SharedForm
from sheets.models import Webhook
from sheets.models.discord import Topic

ADDRESS = re.compile(
    r"\S*/webhooks/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})(/slack|/github)?/?"
    r"(?P<query>[?#]\S*)?",
    re.ASCII,
)
THREAD = re.compile(r"[?&]thread_id=([0-9]{1,20})(?:[&#]|$)")


class NeverEchoed(forms.TextInput):
    def format_value(self, value: Any) -> None:
        return None


class AddressForm(AsShownForm):
    url = ShortText(
        gettext_lazy("Webhook address"),
        limits.TEXT,
        widget=NeverEchoed(
            {"inputmode": "url", "autocomplete": "off", "spellcheck": "false", "data-once": True}
        ),
    )

    def clean_url(self) -> dict[str, str]:
        """The ids and the token. The host is dropped, so nothing is ever sent where it points."""
        pasted = self.cleaned_data["url"].strip("<>\"'“”. ")
        if pasted.count("/webhooks/") > 1:
            raise ValidationError(_("That is two addresses. Empty the box and paste just one."))
        if found := ADDRESS.fullmatch(pasted):
            thread_id = _thread_in(found["query"] or "")
            return {"discord_id": found["id"], "token": found["token"], "thread_id": thread_id}
        if "/webhooks/" in pasted:
            raise ValidationError(
                _(
                    "That address is cut short, or has something added to it. Press “Copy "
                    "Webhook URL” in Discord again, and paste only that."
                )
            )
        raise ValidationError(
            _(
                "That is not a webhook’s address. A link to a channel or an invitation will not "
                "do: press “Copy Webhook URL” in Discord, and paste that."
            )
        )


def _thread_in(query: str) -> str:
    """A mistyped thread is refused, or its posts would reach the whole channel."""
    if not (mentions := query.lower().count("thread")):
        return ""
    if mentions == 1 and (found := THREAD.search(query)):
        return found[1]
    raise ValidationError(
        _(
            "The thread’s id cannot be read. End the address with ?thread_id= and only the last "
            "number in the thread’s link."
        )
    )


class TopicsForm(SharedForm):
    def __init__(self, data: QueryDict | None, webhook: Webhook | None) -> None:
        chosen = webhook.topics if webhook else {}
        super().__init__(data, initial={topic: topic in chosen for topic in Topic.values})
        for topic in Topic:
            if topic != Topic.REQUESTS or (webhook and webhook.campaign.rules.training):
                self.fields[topic.value] = tick(topic.label)
        self.watch()
