"""The two ways in which a call fails to give a reply."""

from veilcheck.llm.counting import Tokens


class CallError(Exception):
    """`what` is in our words. `detail` is in the server's, and may quote the prompt or the key.

    `may_be_the_row` says that this one prompt could be the cause. `billed` is what the server says that the try used.
    """

    def __init__(
        self, what: str, detail: str = "", *, may_be_the_row: bool = True, billed: Tokens | None = None
    ) -> None:
        super().__init__(what)
        self.what, self.detail, self.may_be_the_row, self.billed = what, detail, may_be_the_row, billed or Tokens()


class TransientError(CallError):
    """Another try may succeed."""

    wait = 0.0


class BusyError(TransientError):
    """The server takes no call just now. `wait` is the seconds that it asked for."""

    def __init__(self, what: str, detail: str, *, wait: float) -> None:
        super().__init__(what, detail, may_be_the_row=False)
        self.wait = wait


class UnreachableError(TransientError):
    """No connection was made."""

    def __init__(self, detail: str) -> None:
        super().__init__("could not be reached", detail, may_be_the_row=False)


class PermanentError(CallError):
    """Another try would fail too. `{llm}` in the remedy stands for the LLM's place in the study."""

    def __init__(self, what: str, detail: str, *, remedy: str, may_be_the_row: bool = False) -> None:
        super().__init__(what, detail, may_be_the_row=may_be_the_row)
        self.remedy = remedy
