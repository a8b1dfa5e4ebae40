"""DingTalk's gateway, Stream endpoint and reply webhooks, on the loopback interface."""

import asyncio
import itertools
import json
import threading
from urllib.parse import parse_qs, urlsplit

import websockets

from mock_model import Http, MockModel
from service import PATIENCE, wait_until

APP_KEY, SECRET = "12345", "walnut-harbour"
TICKET, WEBHOOK_KEY = "pebble+meadow&", "thistle-lantern"
GROUP, OTHER_GROUP = "cidA/b+c==", "cidB=="
TOPIC = "/v1.0/im/bot/messages/get"


class MockDingTalk:
    """`http.script` overrides the next HTTP replies. `sockets` is every connection so far, and `acks` all they sent."""

    def __init__(self):
        self.sockets, self.acks, self.tickets = [], [], set()
        self.numbers = itertools.count()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.server = self.call(lambda: websockets.serve(self.accept, "127.0.0.1", 0))
        self.endpoint = f"ws://127.0.0.1:{next(iter(self.server.sockets)).getsockname()[1]}/connect"
        self.http = MockModel()
        self.http.answer = self.answer
        self.url = self.http.url.removesuffix("/v1")
        self.env = {
            "DINGTALK_BASE_URL": self.url,
            "DINGTALK_APP_KEY": APP_KEY,
            "DINGTALK_APP_SECRET": SECRET,
            "DINGTALK_CHAT_IDS": f"{GROUP}, {OTHER_GROUP}",
        }

    def call(self, function):
        async def run():
            return await function()

        return asyncio.run_coroutine_threadsafe(run(), self.loop).result(PATIENCE)

    def answer(self, request):
        if request.path != "/v1.0/gateway/connections/open":
            return Http(200, {"errcode": 0, "errmsg": "ok"})
        if (request.body["clientId"], request.body["clientSecret"]) != (APP_KEY, SECRET):
            return Http(401, {"code": "authFailed", "message": request.body["clientSecret"]})
        self.tickets.add(ticket := f"{TICKET}{next(self.numbers)}")
        return Http(200, {"endpoint": self.endpoint, "ticket": ticket})

    async def accept(self, socket):
        path = socket.request.path if hasattr(socket, "request") else socket.path
        self.tickets.remove(parse_qs(urlsplit(path).query)["ticket"][0])
        self.sockets.append(socket)
        try:
            async for text in socket:
                self.acks.append(json.loads(text))
        except websockets.ConnectionClosed:
            pass

    def wait_for_connection(self, number=1):
        wait_until(lambda: len(self.sockets) >= number)

    def wait_until_closed(self):
        self.call(self.sockets[-1].wait_closed)

    def drop(self):
        self.loop.call_soon_threadsafe(self.sockets[-1].transport.abort)

    def send(self, text):
        self.wait_for_connection()
        self.call(lambda: self.sockets[-1].send(text))

    def push(self, kind, topic, data):
        """Returns the acknowledgement."""
        headers = {"messageId": f"push-{next(self.numbers)}", "contentType": "application/json"}
        frame = {"specVersion": "1.0", "type": kind, "headers": headers | {"topic": topic}, "data": json.dumps(data)}
        self.send(json.dumps(frame))
        return wait_until(lambda: next((ack for ack in self.acks if ack["headers"] == headers), None))

    def say(self, words, **fields):
        """Sends a message, which must be acknowledged. Returns its id, for `replies`."""
        name = fields.get("msgId", f"msg-{next(self.numbers)}")
        data = {
            "msgId": name,
            "conversationId": GROUP,
            "conversationTitle": "Orchard",
            "senderId": "$:LWCP_v1:$ann/==",
            "sessionWebhook": f"{self.url}/robot/sendBySession?session={WEBHOOK_KEY}-{name}",
            "msgtype": "text",
            "text": None if words is None else {"content": f" {words}"},
        }
        assert self.push("CALLBACK", TOPIC, data | fields)["code"] == 200
        return name

    def replies(self, name=""):
        posts = [post for post in self.http.requests if "sendBySession" in post.path and post.path.endswith(name)]
        return [post.body["text"]["content"] for post in posts]

    def ask(self, words, **fields):
        """The first reply."""
        name = self.say(words, **fields)
        return wait_until(lambda: self.replies(name))[0]

    def stop(self):
        self.http.stop()
        self.loop.call_soon_threadsafe(self.server.close)
        self.call(self.server.wait_closed)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
