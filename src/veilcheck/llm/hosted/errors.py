"""The two ways in which a call fails to give a reply."""


class CallError(Exception):
    """`what` is in our words. `detail` is in the server's, and may quote the prompt or the key."""

    def __init__(self, what: str, detail: str = "") -> None:
        super().__init__(what)
        self.what, self.detail = what, detail


class TransientError(CallError):
    """Another try may succeed. `wait` is the seconds that the server asked for."""

    def __init__(self, what: str, detail: str = "", *, wait: float = 0.0) -> None:
        super().__init__(what, detail)
        self.wait = wait


class UnreachableError(TransientError):
    """No connection was made."""


class PermanentError(CallError):
    """Every further call would fail too. `{llm}` in the remedy stands for the LLM's place in the study."""

    def __init__(self, what: str, detail: str, *, remedy: str) -> None:
        super().__init__(what, detail)
        self.remedy = remedy
