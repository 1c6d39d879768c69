"""Requests that arrive while the model is busy share its next call."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from onoma.document import Document

Tag = Callable[[Sequence[Document]], list[Document]]

_BATCH_CHARACTERS = 150_000


class _Job(NamedTuple):
    tag: Tag
    documents: Sequence[Document]
    answer: asyncio.Future[list[Document]]


class Batcher:
    """Nothing waits on a timer: a lone request starts at once, and batches grow with the load."""

    def __init__(self, count_batch: Callable[[int], None]) -> None:
        self._count_batch = count_batch
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "onoma-model")

    async def run(self, tag: Tag, documents: Sequence[Document]) -> list[Document]:
        job = _Job(tag, documents, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await job.answer

    async def _work(self) -> None:
        while self._waiting:
            await self._answer(self._next_batch())

    def _next_batch(self) -> list[_Job]:
        """The oldest job, and as many more for the same model as fit."""
        batch, rest = self._waiting[:1], []
        room = _BATCH_CHARACTERS - _size(batch[0])
        for job in self._waiting[1:]:
            if job.tag == batch[0].tag and (size := _size(job)) <= room:
                batch.append(job)
                room -= size
            else:
                rest.append(job)
        self._waiting = rest
        return batch

    async def _answer(self, batch: list[_Job]) -> None:
        documents = [document for job in batch for document in job.documents]
        self._count_batch(len(documents))
        try:
            tagged = await asyncio.wrap_future(self._thread.submit(batch[0].tag, documents))
        except Exception as error:
            if len(batch) > 1:
                # One client's fault must not fail the others, or be shown to them.
                for job in batch:
                    await self._answer([job])
            elif not batch[0].answer.cancelled():
                batch[0].answer.set_exception(error)
            return
        results = iter(tagged)
        for job in batch:
            own = [next(results) for _ in job.documents]
            if not job.answer.cancelled():
                job.answer.set_result(own)


def _size(job: _Job) -> int:
    return sum(len(document.text) for document in job.documents)
