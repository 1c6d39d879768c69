"""The cores and the memory that this machine, or the container on it, has room for."""

import os
import sys
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def cores() -> int:
    """Those that this process may use, within a container's quota."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    allowed = len(os.sched_getaffinity(0))
    quota = _limit("cpu.max")
    return min(allowed, -(-quota[0] // quota[1])) if quota else allowed


def room_for_workers(threads: int) -> int:
    """One a core, unless that many copies of this process would take over half of the memory."""
    if sys.platform != "linux":
        return max(1, cores() // threads)
    page = os.sysconf("SC_PAGE_SIZE")
    memory = min([page * os.sysconf("SC_PHYS_PAGES"), *_limit("memory.max")])
    resident = page * int(Path("/proc/self/statm").read_text().split()[1])
    return max(1, min(cores() // threads, memory // (2 * resident)))


def _limit(name: str) -> list[int]:
    try:
        return [int(number) for number in (_CGROUP / name).read_text().split()]
    except (OSError, ValueError):  # No such control, or "max".
        return []
