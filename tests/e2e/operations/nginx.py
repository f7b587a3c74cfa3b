"""Runs the configurations in docker/, with only their addresses, paths, timeout and number of workers changed."""

import contextlib
import shutil
import socket
import subprocess

from harness import ROOT, reserve_port, wait_until


def has_ipv6():
    with contextlib.suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def _on_loopback(public_port, port):
    return {f"listen {public_port}": f"listen 127.0.0.1:{port}",
            f"listen [::]:{public_port}": f"listen [::1]:{port}" if has_ipv6() else "#"}


def _adapted(name, changes):
    text = (ROOT / "docker" / name).read_text()
    for old, new in changes.items():
        assert old in text, f"{name} no longer holds {old}"
        text = text.replace(old, new)
    return text


@contextlib.contextmanager
def _running(folder, config, port):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own_paths = "".join(f'{kind}_temp_path "{folder}/{kind}";' for kind in kinds)
    config = config.replace("worker_processes auto", "worker_processes 1").replace("http {", "http {" + own_paths)
    (folder / "nginx.conf").write_text(config)
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"]

    def listening():
        assert process.poll() is None, (folder / "nginx.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (folder / "nginx.log").open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            wait_until(listening, "nginx to listen")
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def cluster_proxy(folder, servers):
    """Gives the proxy's HOST:PORT."""
    with reserve_port() as holder:
        port = holder.getsockname()[1]
        changes = {f"server{number}:8080": f"127.0.0.1:{server.port}" for number, server in enumerate(servers, 1)}
        changes |= _on_loopback(8080, port) | {"/tmp/nginx.pid": "nginx.pid"}
        with _running(folder, _adapted("nginx-cluster.conf", changes), port):
            yield f"127.0.0.1:{port}"


@contextlib.contextmanager
def tls_proxy(folder, port, server, idle_seconds):
    """Gives the path of its self-signed certificate for localhost."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:::1", "-days", "1",
                    "-keyout", "privkey.pem", "-out", "fullchain.pem"], cwd=folder, check=True, capture_output=True)
    config = _adapted("nginx-tls.conf", _on_loopback(443, port) | {
        "http {": "pid nginx.pid; http { access_log off;",
        "example.org": "localhost",
        "127.0.0.1:8080/": f"127.0.0.1:{server.port}/",
        "/etc/ssl/inarow/": "",
        "proxy_read_timeout 60s": f"proxy_read_timeout {idle_seconds}s",
    })
    with _running(folder, config, port):
        yield folder / "fullchain.pem"
