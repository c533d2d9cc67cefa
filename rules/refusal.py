class Refusal(Exception):
    """Something that may not be done, in words a player can read.

    `rule` is the code of the rulebook paragraph that explains it, if there is one.
    """

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule
