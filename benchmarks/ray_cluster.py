"""A real Ray cluster of two nodes, one CPU each, that talks to nothing but 127.0.0.1.

Left to itself, Ray finds its own address by aiming a socket at a public name server. Its dashboard
process, which starts even with the dashboard off, asks three clouds' metadata services where it
runs and reports that statistics are disabled. None of that happens here.
"""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LOOPBACK_ONLY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_DATA_USAGE_DISABLED": "1",
    # Despite its name, on any system this makes 127.0.0.1 the node's address, with no probe.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_enable_metrics_collection": "0",
    "AWS_EC2_METADATA_DISABLED": "true",
    "no_proxy": "127.0.0.1",
}


@contextmanager
def two_nodes() -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the head's address, and the environment that its clients must have."""
    # Short, because Ray's sockets live there.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        own = {"RAY_TMPDIR": folder, "RAY_AUTH_MODE": "token"}
        environment = os.environ | _LOOPBACK_ONLY | own | {"RAY_AUTH_TOKEN": secrets.token_hex()}
        with subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            text=True,
        ) as keeper:
            address = keeper.stdout.readline().strip()
            if not address.startswith("127.0.0.1:"):
                raise RuntimeError(f"Ray did not start on loopback: {address!r}")
            yield address, environment


def _keep_cluster() -> None:
    """Until standard input closes."""
    assert _LOOPBACK_ONLY.items() <= os.environ.items()
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    assert callable(Node.start_api_server), "Ray has changed: find what starts its dashboard."

    class QuietNode(Node):
        def start_api_server(self, **_: object) -> None:
            pass

    def start(head: Node | None) -> Node:
        settings = RayParams(
            node_ip_address="127.0.0.1",
            gcs_address=head and head.gcs_address,
            num_cpus=1,
            num_gpus=0,
            resources={"TPU": 0},  # A TPU's type would be asked of a metadata service.
            object_store_memory=100 << 20,
            min_worker_port=0,
            max_worker_port=0,
            node_manager_port=0,
            dashboard_agent_listen_port=0,
            include_dashboard=False,
            include_log_monitor=False,
            no_monitor=True,
        )
        return QuietNode(settings, head=head is None)

    head = start(None)
    second = start(head)
    while len(head.get_gcs_client().get_all_node_info()) < 2:
        time.sleep(0.1)
    print(head.gcs_address, flush=True)
    sys.stdin.read()
    for node in (second, head):
        node.kill_all_processes(check_alive=False, allow_graceful=True)


if __name__ == "__main__":
    _keep_cluster()
