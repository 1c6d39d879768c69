"""PDFs are parsed in child processes: PDFium is not thread-safe, and a file can crash or hang it.

`subprocess` starts them, since a daemonic worker may not use `multiprocessing`.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from onoma.document import Document
from onoma.errors import OnomaError
from onoma.formats.papers.limits import PaperError
from onoma.machine import cores

_MAX_CHILDREN = min(cores(), 8)
# PDFium's caches only grow.
_FILES_PER_CHILD = 500
_START_SECONDS = 120


class _Child:
    def __init__(self) -> None:
        paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "onoma.formats.papers.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        )
        self.files = 0
        self.timed_out = False
        if self.ask(None, _START_SECONDS) != "ready":
            self.stop()
            raise OnomaError(
                "The process that reads PDFs did not start. To see why, run: "
                f"{sys.executable} -c 'import onoma.formats.papers.pdf'"
            )

    def ask(self, request: object, seconds: float) -> object:
        """The child's answer, or None if it died or ran out of time."""
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(seconds, self._expire)
        timer.start()
        try:
            pickle.dump(request, self.process.stdin, pickle.HIGHEST_PROTOCOL)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        except BaseException:
            self.stop()
            raise
        finally:
            timer.cancel()
            timer.join()

    def _expire(self) -> None:
        self.timed_out = True
        self.process.kill()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


class _Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """A forked process must not talk to its parent's children."""
        self.idle: list[_Child] = []
        self.lock = threading.Lock()
        self.places = threading.Semaphore(_MAX_CHILDREN)

    def take(self) -> _Child:
        with self.lock:
            while self.idle:
                child = self.idle.pop()
                if child.process.poll() is None:
                    return child
                child.stop()
        return _Child()

    def close(self) -> None:
        while self.idle:
            self.idle.pop().stop()


_pool = _Pool()
atexit.register(_pool.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.forget)


def parse_in_child(data: bytes, time_limit: float) -> Document:
    with _pool.places:
        child = _pool.take()
        answer = child.ask((data, time_limit), time_limit)
        child.files += 1
        if answer is None or child.timed_out or child.files >= _FILES_PER_CHILD:
            child.stop()
        else:
            _pool.idle.append(child)
    if isinstance(answer, Document):
        return answer
    if isinstance(answer, PaperError):
        raise answer
    remedy = "Split it, or save it anew from a PDF viewer."
    if child.timed_out:
        raise PaperError("timed out", f"the PDF was not read within {time_limit:g} s. {remedy}")
    raise PaperError("broken", f"the PDF crashed its reader or used up its memory. {remedy}")
