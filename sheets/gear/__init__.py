"""Living lines: a character's gear, the party's and the GM's own, and the purses."""
