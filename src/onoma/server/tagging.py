"""The routes that run a model: /tag and /places, each for a text, a batch or a PDF."""

import asyncio
import io
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import FastAPI, Form, HTTPException, Response, UploadFile

from onoma.document import Document
from onoma.errors import InputError
from onoma.formats.highlight import write_html
from onoma.formats.maps import print_map
from onoma.formats.papers import read_paper_bytes
from onoma.formats.record_reading import from_record
from onoma.formats.records import to_line
from onoma.server import schemas
from onoma.server.batching import Batcher
from onoma.server.limits import Limits
from onoma.server.models import LoadedModels, Task

_MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "geojson": "application/geo+json",
    "html": "text/html",
    "highlight": "text/html",
}
_PURPOSES = {"tag": "Find the entities", "places": "Find and look up the places"}
_REFUSALS = {
    401: "The token is missing or wrong.",
    413: "The request is too large.",
    422: "The request cannot be read, or names a model that is not loaded.",
    429: "The queue is full.",
}
_PDFS_AT_ONCE = 2
# A longer answer is written in a thread, so that other clients are not kept waiting.
_MOST_INLINE_CHARACTERS = 20_000


def add_routes(
    app: FastAPI, task: Task, models: LoadedModels, batcher: Batcher, limits: Limits
) -> None:
    reading = asyncio.Semaphore(_PDFS_AT_ONCE)

    def post(path: str, subject: str, answer: type) -> Any:
        refusals: dict[int | str, dict[str, Any]] = {
            status: {"model": schemas.Problem, "description": meaning}
            for status, meaning in _REFUSALS.items()
        }
        return app.post(
            f"/{task}{path}",
            summary=f"{_PURPOSES[task]} in {subject}",
            operation_id=task + path.replace("/", "_"),
            response_model=answer,
            responses=refusals,
            openapi_extra={"security": [{"token": []}, {}]},
        )

    async def answer(
        documents: list[Document], model: str | None, form: str, is_batch: bool = False
    ) -> Response:
        if task == "tag" and form not in ("json", "highlight"):
            raise InputError(f"The format {form} lists places. Ask /places for it.")
        tagged = await batcher.run(models.choose(model, task), documents)
        if form == "json" and sum(len(d.text) for d in tagged) <= _MOST_INLINE_CHARACTERS:
            body = _written(tagged, form, is_batch)
        else:
            body = await asyncio.to_thread(_written, tagged, form, is_batch)
        return Response(body, media_type=_MEDIA_TYPES[form])

    @post("", "a text", schemas.Record)
    async def text(
        request: schemas.TextRequest, model: str | None = None, format: schemas.Format = "json"
    ) -> Response:
        return await answer([_document(request)], request.model or model, format)

    @post("/batch", "many texts", schemas.Records)
    async def batch(
        request: schemas.BatchRequest, model: str | None = None, format: schemas.Format = "json"
    ) -> Response:
        if len(request.documents) > limits.documents:
            raise HTTPException(413, f"Send at most {limits.documents:,} documents in a batch.")
        documents = list(map(_document, request.documents))
        return await answer(documents, request.model or model, format, is_batch=True)

    @post("/pdf", "an uploaded paper", schemas.Record)
    async def pdf(
        file: UploadFile,
        model_field: Annotated[str | None, Form(alias="model")] = None,
        model: str | None = None,
        format: schemas.Format = "json",
    ) -> Response:
        models.choose(model_field or model, task)
        async with reading:
            name = file.filename or "upload.pdf"
            paper = await asyncio.to_thread(read_paper_bytes, await file.read(), name)
        return await answer([paper], model_field or model, format)


def _document(given: schemas.Text | str) -> Document:
    if isinstance(given, str):
        return Document(given)
    return from_record({**(given.model_extra or {}), "text": given.text})


def _written(documents: Sequence[Document], form: str, is_batch: bool) -> bytes:
    if form == "json":
        records = b",".join(to_line(document).rstrip() for document in documents)
        return b'{"documents":[%b]}\n' % records if is_batch else records + b"\n"
    out = io.BytesIO()
    if form == "highlight":
        write_html(documents, out)
    else:
        print_map(documents, form, out)
    return out.getvalue()
