"""Run a study, and print its time and the peak memory of its largest process.

python benchmarks/measure_run.py STUDY [ARGUMENTS OF veilcheck run]
"""

import os
import subprocess
import sys
import time


def measure(*arguments: object, quiet: bool = True) -> tuple[float, float]:
    """Seconds, and GB. The kernel's peak for a child is that of the largest among its descendants."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "veilcheck", "run", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL if quiet else None)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The run failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1e6


if __name__ == "__main__":
    seconds, peak = measure(*sys.argv[1:], quiet=False)
    print(f"{seconds:.0f} s; the largest job took {peak:.2f} GB")
