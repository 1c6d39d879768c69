"""Start the server."""

import gc
import logging
import socket
from collections.abc import Sequence
from ipaddress import ip_address

from onoma.errors import OnomaError, require_extra
from onoma.files import StrPath
from onoma.paths import listed
from onoma.server.limits import Limits

_SECONDS_TO_FINISH = 30


def serve(
    models: Sequence[StrPath] | StrPath = (),
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    token: str | None = None,
    limits: Limits | None = None,
    gazetteer: StrPath | None = None,
    min_score: float = 0.0,
    threads: int = 1,
) -> None:
    """Answer HTTP requests until interrupted. Any address but loopback needs a `token`.

    The first of `models` is the default. With none, the shipped fast models are loaded, and each
    text gets the one for its language. "NAME=MODEL" serves a model under another name.
    """
    require_extra("serve", "fastapi", "uvicorn", "prometheus_client", "python_multipart")
    import uvicorn

    from onoma.server.app import create_app
    from onoma.server.models import load_models

    # Before the models, so that a port in use is reported at once.
    with _listen(host, port, token) as listener:
        loaded = load_models(listed(models), gazetteer, threads, min_score)
        config = uvicorn.Config(
            create_app(loaded, limits or Limits(), token),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        # What is loaded stays for good, and need not be searched for garbage.
        gc.freeze()
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        logging.getLogger("onoma").info("Serving %s at %s", ", ".join(loaded.names), url)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int, token: str | None) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not token and not ip_address(address[0]).is_loopback:
            raise OnomaError(
                f"Other machines can reach {host}, so the server needs a token there. "
                "Set ONOMA_TOKEN to a long random string, or leave out --host."
            )
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise OnomaError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from None
    # Connections inherit this. Without it, a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
