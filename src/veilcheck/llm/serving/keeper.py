"""Runs the command in its arguments until that ends or this script's input closes, and then ends all that it started.

A job holds the other end of the input. The system closes that however the job dies, SIGKILL included.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_SECONDS_TO_STOP = 10


def main(command: list[str]) -> int:
    done = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: done.set())
    server = subprocess.Popen(command, stdin=subprocess.DEVNULL, process_group=0)

    def await_the_job() -> None:
        os.read(sys.stdin.fileno(), 1)
        done.set()

    threading.Thread(target=await_the_job, daemon=True).start()
    # A worker may leave the server's group, and is no longer our descendant once the server has crashed.
    started = set(psutil.Process().children(recursive=True))
    while server.poll() is None and not done.is_set():
        done.wait(0.5)
        started = {each for each in started if each.is_running()} | set(psutil.Process().children(recursive=True))
    status = server.poll()
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(server.pid, number)
        for process in started:
            with suppress(psutil.Error):
                process.send_signal(number)
        psutil.wait_procs(started, _SECONDS_TO_STOP)
    return 0 if status is None else status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
