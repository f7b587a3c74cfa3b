"""A WebSocket relay in front of a real server, which can speak TLS and misbehave on cue."""

import asyncio
import json
import threading

import websockets.legacy.client
import websockets.legacy.server


class Relay:
    """`on_upgrade(path)` may return an HTTP response. `on_request(request)` may return a reply to give in the server's
    place. `on_message(message)` returns the message to pass on, or None to cut the connection instead."""

    def __init__(self, server, *, tls=None, on_upgrade=lambda path: None, on_request=lambda request: None,
                 on_message=lambda message: message):
        self.requests = []
        self._server, self._tls = server, tls
        self._on_upgrade, self._on_request, self._on_message = on_upgrade, on_request, on_message
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))

    def __enter__(self):
        self._thread.start()
        self._listening.wait()
        return self

    def __exit__(self, *exception):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    async def _serve(self):
        async def upgrade(path, headers):
            return self._on_upgrade(path)

        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        async with websockets.legacy.server.serve(self._relay, "127.0.0.1", 0, ssl=self._tls, process_request=upgrade,
                                                  close_timeout=0.1) as listener:
            self.port = listener.sockets[0].getsockname()[1]
            self._listening.set()
            await self._stop.wait()

    async def _relay(self, client):
        async def up():
            async for text in client:
                request = json.loads(text)
                self.requests.append(request)
                if reply := self._on_request(request):
                    await client.send(json.dumps(reply | {"id": request.get("id")}))
                else:
                    await server.send(text)

        async def down():
            async for text in server:
                if not (message := self._on_message(json.loads(text))):
                    return
                await client.send(json.dumps(message))

        async with websockets.legacy.client.connect(self._server.url) as server:
            tasks = [asyncio.create_task(up()), asyncio.create_task(down())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
