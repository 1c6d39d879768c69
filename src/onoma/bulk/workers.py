"""Worker processes that answer in order, are replaced if they die, and die with their parent.

They are plain subprocesses: `multiprocessing` would either fork a process that has threads, or
import the caller's main script again.
"""

import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from onoma.errors import OnomaError

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_ATTEMPTS = 3
# Lets the others work on while one worker has a slow task, and bounds the memory.
_TASKS_AHEAD = 4
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

_log = logging.getLogger("onoma")


def in_workers(
    function: Callable[[Task], Answer],
    tasks: Iterable[Task],
    count: int,
    urgent: Callable[[Task], bool] = lambda _: False,
) -> Iterator[Answer]:
    """`map`, in up to `count` processes. Each gets one copy of `function` and keeps it.

    An urgent task is answered before the next is asked for.
    """
    workers = [_Worker(function) for _ in range(count)]
    # Last in, first out: a process starts only when all the running ones are busy.
    idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
    for worker in workers:
        idle.put(worker)

    def ask(task: Task) -> Any:
        worker = idle.get()
        try:
            return worker.ask(task)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)
    pending: deque[Future[Answer]] = deque()
    try:
        for task in tasks:
            pending.append(threads.submit(ask, task))
            room = 0 if urgent(task) else _TASKS_AHEAD * count
            while pending and (pending[0].done() or len(pending) > room):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for worker in workers:
            worker.dismiss()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.bury()


class _Worker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def ask(self, task: Any) -> Any:
        for attempt in range(1, _ATTEMPTS + 1):
            if self._dismissed:
                return None
            try:
                answer, error = self._exchange(task)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                status = self.bury()
                if attempt < _ATTEMPTS and not self._dismissed:
                    _log.warning("A worker died (status %s). Another takes over its work.", status)
                continue
            if error is not None:
                raise error
            return answer
        raise OnomaError(
            f"{_ATTEMPTS} workers in a row died (status {status}) on {task}. If memory ran out, "
            "use fewer --workers."
        )

    def _exchange(self, task: Any) -> Any:
        messages = [task]
        if self._process is None:
            messages.insert(0, self._function)
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_ONE_THREAD | dict(os.environ),
                process_group=0,  # Ctrl-C is for the parent alone.
            )
        assert self._process.stdin and self._process.stdout
        for message in messages:
            pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def dismiss(self) -> None:
        """Safe while another thread waits in `ask`, which then returns."""
        self._dismissed = True
        if process := self._process:
            process.kill()

    def bury(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()


def serve() -> None:
    """A worker's life. Its input closes when the parent ends, however that happens."""
    # Keep whatever a library prints out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    function = messages.get()
    while True:
        reply: tuple[Any, Exception | None]
        try:
            reply = function(messages.get()), None
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            reply = None, error
        try:
            pickle.dump(reply, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(1)
