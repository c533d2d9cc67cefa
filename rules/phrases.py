"""The headings and sentences that each system words in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.marks import Marks, Rank


class Phrases(ABC):
    """In the language of whoever is reading, so made afresh each time and never kept."""

    scale_is_fixed: str  # why a change to the house rules is refused (B8)
    how_to_write: str  # a skill's label
    new_grades: str  # a heading in a recap
    new_marks: str  # another
    earns_a_mark: str  # a column of the odds
    earned_by_attempts: str  # a chart's caption
    nothing_yet: str  # in the story of a skill

    @abstractmethod
    def reached(self, name: str, rank: Rank, skill: str) -> str: ...

    @abstractmethod
    def will_earn(self, count: int) -> str:
        """What a sealed roll is holding back."""

    # Only a system whose grades are made of marks is asked for these.

    def gained(self, name: str, marks: Sequence[Marks], skill: str, label: str) -> str:
        """All that a skill gained in a game session, and the label that it was left at."""
        raise NotImplementedError

    def one_short(self, name: str, rank: Rank, skill: str) -> str:
        raise NotImplementedError

    def towards(self, rank: Rank) -> str:
        """The heading over the marks that go to make a grade."""
        raise NotImplementedError
