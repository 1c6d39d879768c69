"""How many workers this machine, or the container on it, has room for."""

import os
import sys
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def room_for_workers(threads: int) -> int:
    """One a core, unless that many copies of this process would take over half of the memory."""
    if sys.platform != "linux":
        return max(1, (os.cpu_count() or 1) // threads)
    cores = len(os.sched_getaffinity(0))
    if quota := _limit("cpu.max"):
        cores = min(cores, -(-quota[0] // quota[1]))
    page = os.sysconf("SC_PAGE_SIZE")
    memory = min([page * os.sysconf("SC_PHYS_PAGES"), *_limit("memory.max")])
    resident = page * int(Path("/proc/self/statm").read_text().split()[1])
    return max(1, min(cores // threads, memory // (2 * resident)))


def _limit(name: str) -> list[int]:
    try:
        return [int(number) for number in (_CGROUP / name).read_text().split()]
    except (OSError, ValueError):  # No such control, or "max".
        return []
