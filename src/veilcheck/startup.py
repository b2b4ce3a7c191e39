"""Make a short-lived process of our own start and end sooner."""

import atexit
import gc


def collect_garbage_less() -> None:
    """Imports and job graphs make many objects and little garbage, and looking for it took a quarter of their time."""
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
