"""An HTTP proxy on the loopback interface that forwards nothing, and notes what it was asked."""

import socketserver
import threading

import pytest


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.requests.append(self.rfile.readline())
        self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")


@pytest.fixture(name="proxy")
def proxy_fixture():
    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as proxy:
        url = f"http://127.0.0.1:{proxy.server_address[1]}"
        variables = {"http_proxy": url, "https_proxy": url, "no_proxy": "intranet.example"}
        proxy.environment = variables | {name.upper(): value for name, value in variables.items()}
        proxy.requests = []
        thread = threading.Thread(target=proxy.serve_forever, args=[0.01])
        thread.start()
        yield proxy
        proxy.shutdown()
        thread.join()
