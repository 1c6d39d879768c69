"""The ASGI application: its routes, its page and the shape of its errors."""

from dataclasses import asdict
from importlib.metadata import version
from importlib.resources import files
from string import Template
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from onoma.errors import InputError
from onoma.formats.maps.report import asset, report_script, script_source
from onoma.server.batching import Batcher
from onoma.server.gate import Gate
from onoma.server.limits import Limits
from onoma.server.metrics import Metrics
from onoma.server.models import LoadedModels
from onoma.server.tagging import add_routes


def create_app(models: LoadedModels, limits: Limits, token: str | None = None) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from other hosts.
    app = FastAPI(title="Onoma", version=version("onoma"), docs_url=None, redoc_url=None)
    metrics = Metrics()
    batcher = Batcher(metrics.batches.observe)
    add_routes(app, "tag", models, batcher, limits)
    add_routes(app, "places", models, batcher, limits)
    _add_page(app)

    @app.get("/health", summary="Whether the server is up")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/models", summary="The loaded models, default first, and the limits")
    async def loaded() -> dict[str, Any]:
        return {
            "models": models.names,
            "without_places": models.without_places,
            "limits": asdict(limits),
        }

    @app.get("/metrics", summary="Counts and times for Prometheus", response_class=Response)
    async def prometheus() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    app.exception_handler(InputError)(_refuse_input)
    app.exception_handler(RequestValidationError)(_refuse_shape)
    description = app.openapi()
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    app.add_middleware(Gate, token, limits, metrics, set(description["paths"]))
    return app


def _add_page(app: FastAPI) -> None:
    own = files(__package__) / "assets"
    html, style, script = (
        (own / f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    script = asset("elements.js") + script
    page = Template(html).substitute(style=asset("base.css") + style, script=script)
    # The report is shown in a frame, which inherits this policy.
    policy = (
        "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; "
        "frame-ancestors 'none'; "
        f"script-src {script_source(script)} {script_source(report_script())}"
    )

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return RedirectResponse("./#api")


async def _refuse_input(request: Request, error: InputError) -> Response:
    return _unreadable(str(error))


async def _refuse_shape(request: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return _unreadable("Send JSON, with the header 'Content-Type: application/json'.")
    faults = error.errors()[:3]
    return _unreadable("; ".join(f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in faults))


def _unreadable(problem: str) -> Response:
    return JSONResponse({"detail": problem.encode(errors="backslashreplace").decode()}, 422)
