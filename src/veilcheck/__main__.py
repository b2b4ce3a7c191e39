import sys

if not sys.flags.safe_path:  # `python -m` puts the current folder first, where a secrets.py would hide Python's own.
    sys.path.append(sys.path.pop(0))

from veilcheck.cli.main import entry_point

entry_point()
