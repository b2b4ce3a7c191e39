"""What the terminal says of leaks.csv. CI keeps what is printed, so the words appear only if they are asked for."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from veilcheck.base.errors import printable

_MOST_QUOTED = 20


def what_is_left(leaks: pd.DataFrame, path: Path, *, quoted: bool) -> Iterator[str]:
    if leaks.empty:
        return
    yield printable(f"Left in the text: {by_kind(leaks)}. Each is in {path}, which is private.")
    if quoted:
        places = leaks.groupby(["kind", "text"], sort=False).head(1).head(_MOST_QUOTED)
        for leak in places.itertuples():
            words = " ".join(leak.text.split())
            yield printable(f'  {leak.mechanism}, row {leak.id}, {leak.kind}: "{words}" in "{leak.context}"')


def by_kind(leaks: pd.DataFrame) -> str:
    """As in "person 3, place 12"."""
    return ", ".join(f"{kind} {count:,}" for kind, count in leaks.groupby("kind", sort=False).size().items())
