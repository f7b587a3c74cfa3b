"""A TCP relay between a server and its PostgreSQL, which can lose an answer."""

import contextlib
import select
import socket
import threading


class DatabaseRelay:
    def __init__(self, database_port):
        self._database_port = database_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.has_cut = threading.Event()
        self._cut_when = None
        self._peers = {}
        self._to_database = set()
        self._closing = False
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._closing = True
        self._thread.join()
        self._listener.close()
        self._cut(*self._peers)

    def cut_once(self, condition):
        """Tries the condition before passing on the answer to each COMMIT. Once it holds, cuts everything instead."""
        self.has_cut.clear()
        self._cut_when = condition

    def _run(self):
        while not self._closing:
            for ready in select.select([self._listener, *self._peers], [], [], 0.05)[0]:
                if ready is self._listener:
                    self._accept()
                elif ready in self._peers:
                    self._pass_on(ready)

    def _accept(self):
        near = self._listener.accept()[0]
        far = socket.create_connection(("127.0.0.1", self._database_port))
        self._peers |= {near: far, far: near}
        self._to_database.add(far)

    def _pass_on(self, source):
        with contextlib.suppress(ConnectionError):
            data = source.recv(1 << 16)
            if source in self._to_database and b"COMMIT" in data and self._cut_when and self._cut_when():
                self._cut_when = None
                self._cut(*self._peers)
                self.has_cut.set()
                return
            if data:
                self._peers[source].sendall(data)
                return
        self._cut(source, self._peers[source])

    def _cut(self, *ends):
        for end in ends:
            del self._peers[end]
            end.close()
