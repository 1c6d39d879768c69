import asyncio

from onoma import Document
from onoma.errors import InputError
from onoma.server.batching import Batcher


def shout(documents):
    if any(document.text == "bad" for document in documents):
        raise InputError("bad")
    return [document.text.upper() for document in documents]


def count(documents):
    return [len(document.text) for document in documents]


def answers_and_batch_sizes(*jobs):
    sizes = []

    async def together():
        batcher = Batcher(sizes.append)
        calls = [batcher.run(tag, list(map(Document, texts))) for tag, *texts in jobs]
        return await asyncio.gather(*calls, return_exceptions=True)

    return asyncio.run(together()), sizes


def test_requests_for_one_model_share_a_call():
    answers, sizes = answers_and_batch_sizes((shout, "a", "b"), (count, "abc"), (shout, "c"))
    assert (answers, sizes) == ([["A", "B"], [3], ["C"]], [3, 1])


def test_long_texts_are_not_piled_into_one_call():
    long = "a" * 100_000
    answers, sizes = answers_and_batch_sizes((count, long), (count, long), (count, "a"))
    assert (answers, sizes) == ([[100_000], [100_000], [1]], [2, 1])


def test_a_fault_reaches_only_its_own_request():
    (first, fault, last), _ = answers_and_batch_sizes((shout, "a"), (shout, "bad"), (shout, "c"))
    assert (first, type(fault), last) == (["A"], InputError, ["C"])


def test_a_cancelled_request_does_not_stop_the_others():
    async def cancel_one():
        batcher = Batcher(lambda size: None)
        gone, kept = (asyncio.create_task(batcher.run(shout, [Document(t)])) for t in "ab")
        await asyncio.sleep(0)
        gone.cancel()
        return await kept

    assert asyncio.run(cancel_one()) == ["B"]
