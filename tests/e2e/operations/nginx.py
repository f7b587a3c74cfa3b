"""Runs the configurations in docker/, with only their addresses, paths and timeout changed."""

import contextlib
import shutil
import socket
import subprocess

from harness import ROOT, reserve_port, wait_until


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
    (folder / "nginx.conf").write_text(config.replace("http {", "http {" + own_paths))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off; master_process off;"]

    def listening():
        assert process.poll() is None, (folder / "nginx.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (folder / "nginx.log").open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            wait_until(listening, "nginx to listen")
            yield
        finally:
            process.kill()


@contextlib.contextmanager
def cluster_proxy(folder, servers):
    """Gives the proxy's HOST:PORT."""
    with reserve_port() as holder:
        port = holder.getsockname()[1]
        changes = {f"server{number}:8080": f"127.0.0.1:{server.port}" for number, server in enumerate(servers, 1)}
        changes |= {"listen 8080": f"listen 127.0.0.1:{port}", "/tmp/nginx.pid": "nginx.pid"}
        with _running(folder, _adapted("nginx-cluster.conf", changes), port):
            yield f"127.0.0.1:{port}"


@contextlib.contextmanager
def tls_proxy(folder, port, server, idle_seconds):
    """Gives the path of its self-signed certificate for localhost."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-days", "1",
                    "-keyout", "privkey.pem", "-out", "fullchain.pem"], cwd=folder, check=True, capture_output=True)
    site = _adapted("nginx-tls.conf", {
        "listen 443": f"listen 127.0.0.1:{port}",
        "example.org": "localhost",
        "127.0.0.1:8080/": f"127.0.0.1:{server.port}/",
        "/etc/ssl/inarow/": "",
        "proxy_read_timeout 60s": f"proxy_read_timeout {idle_seconds}s",
    })
    with _running(folder, f"pid nginx.pid; events {{}} http {{ access_log off;\n{site}}}", port):
        yield folder / "fullchain.pem"
