from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.words import listed
from sheets.log.events import Event
from sheets.log.wording import Words, say, styled


class Picked(Event):
    kind = "tonight"
    label = gettext_lazy("Tonight’s party")

    names: tuple[str, ...]

    def words(self) -> Words:
        return styled(_("Tonight’s party is {names}").format(names=listed(self.names)))


class Lent(Event):
    kind = "loan"
    label = gettext_lazy("Character lent")

    to: str
    ended: bool = False

    def words(self) -> Words:
        sentence = (
            _("{name} is no longer lent to {player}")
            if self.ended
            else _("{name} is lent to {player} for the game session")
        )
        return say(sentence, name=self.subject, player=self.to)
