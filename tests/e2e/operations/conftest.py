import pytest

from harness import Service

from .nginx import cluster_proxy

pytest.register_assert_rewrite("operations.club", "operations.common", "operations.crowd", "operations.old_stores",
                               "operations.traveller")


@pytest.fixture
def start_cluster(database, make_server):
    """start_cluster(*flags, size=2): servers launched together on one new database."""

    def start(*flags, size=2):
        servers = [make_server(*flags, database=database).launch() for _ in range(size)]
        return Service([server.wait_listening() for server in servers])

    return start


@pytest.fixture
def proxied_cluster(start_cluster, tmp_path, cleanup):
    """The two servers of compose.cluster.yaml, with no limits by address, and their proxy."""
    servers = start_cluster("--trusted-proxy", "127.0.0.1", "--rate-limit", 0, "--max-per-address", 0).servers
    return servers, cleanup.enter_context(cluster_proxy(tmp_path, servers))
