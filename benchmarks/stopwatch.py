"""Runs a command, and ends its standard error with its seconds, peak bytes and CPU seconds.

A child's peak memory starts at its parent's size, so the parent has to be as small as this.
"""

import os
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
    seconds = time.perf_counter() - start
    print(
        f"\n{seconds} {usage.ru_maxrss * (1 if sys.platform == 'darwin' else 1024)} {usage.ru_utime + usage.ru_stime}",
        file=sys.stderr,
    )
    sys.exit(os.waitstatus_to_exitcode(status))
