#!/usr/bin/env python3
"""A step that takes a robot's messages from DingTalk's Stream protocol, and answers them with the `chat` job."""

import asyncio
import contextlib
import hashlib
import importlib
import json
import logging
import logging.handlers
import os
import re
import select
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit
from weakref import WeakValueDictionary

from api import Failure, Record, base_url, ids_in, post, with_names_for_links

MESSAGES_TOPIC = "/v1.0/im/bot/messages/get"
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 60.0  # seconds; DingTalk keeps no message for a robot that is away
STEADY_SECONDS = 60  # a connection that lasted so long was sound, and the pauses start again
CHAT_SECONDS = 300
CHATS_AT_ONCE = 4
MOST_WAITING = 100
MOST_REMEMBERED = 10_000
LONGEST_QUESTION = 8000  # characters; escaped as JSON, it still fits in one argument of a command
LONGEST_REPLY = 4000  # characters in one message

log = logging.getLogger("dingtalk")


class Refused(Exception):
    """Connecting again will not help."""


@dataclass(frozen=True)
class Message:
    id: str
    conversation: str
    sender: str
    text: str
    webhook: str  # a secret: whoever has it can post to the conversation

    @property
    def session(self) -> str:
        """A hash, since the ids have slashes and this names a file."""
        return "dingtalk-" + hashlib.sha256(json.dumps([self.conversation, self.sender]).encode()).hexdigest()[:32]


class Recent:
    """The last keys that were seen."""

    def __init__(self) -> None:
        self.keys: dict[str, None] = {}

    def is_new(self, key: str) -> bool:
        if key in self.keys:
            return False
        self.keys[key] = None
        if len(self.keys) > MOST_REMEMBERED:
            del self.keys[next(iter(self.keys))]
        return True


def record_of(value: object) -> Record:
    """An object, or the one that JSON text holds. Anything else is empty."""
    if isinstance(value, str | bytes):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, dict) else {}


def text_at(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def words_of(data: Record) -> str:
    """What was typed, or what DingTalk heard in a voice message."""
    content = record_of(data.get("content"))
    if isinstance(parts := content.get("richText"), list):
        return "\n".join(filter(None, (text_at(part, "text").strip() for part in parts)))
    return (text_at(data.get("text"), "content") or text_at(content, "recognition")).strip()


def pieces_of(text: str) -> list[str]:
    """Each fits in a message, and ends with a line where it can."""
    pieces = []
    while len(text) > LONGEST_REPLY:
        end = text.rfind("\n", LONGEST_REPLY // 2, LONGEST_REPLY) + 1 or LONGEST_REPLY
        pieces.append(text[:end])
        text = text[end:]
    return [*pieces, text]


def reason_for(error: Exception) -> str:
    """A library's own words may hold an address, and so a ticket."""
    return str(error) if isinstance(error, Failure) else type(error).__name__


async def chat(question: str, session: str) -> str:
    # As a JSON string, which reme unquotes once, so that the sender's own quotes stay.
    command = ["reme", "chat", f"query={json.dumps(question)}", f"session_id={session}"]
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.DEVNULL, stdout=pipe, stderr=pipe)
    try:
        output, errors = await asyncio.wait_for(process.communicate(), CHAT_SECONDS)
    except asyncio.TimeoutError:
        raise Failure(f"no answer came within {CHAT_SECONDS} s") from None
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode != 0 or not output.strip():
        complaint = errors.decode(errors="replace").strip().rpartition("\n")[2]  # reme leaves its keys out
        raise Failure(complaint[:300] or f"reme gave no answer, and ended with status {process.returncode}")
    return output.decode(errors="replace").strip()


class Bridge:
    def __init__(self, settings: Record, websockets: Any) -> None:
        self.websockets = websockets
        self.base = base_url(settings)
        self.credentials = {"clientId": str(settings["app_key"]), "clientSecret": str(settings["app_secret"])}
        self.allowed = set(ids_in(settings.get("chat_ids")))
        self.messages, self.strangers = Recent(), Recent()
        self.waiting: set[asyncio.Task[None]] = set()
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.chats = asyncio.Semaphore(CHATS_AT_ONCE)

    async def run(self) -> None:
        """Answers that are under way outlive a connection, since they go back over HTTP."""
        if not self.allowed:
            log.info("no conversation is allowed, so nobody is answered; write to the robot to see an id here")
        pause = FIRST_PAUSE
        while True:
            start = time.monotonic()
            try:
                # The library's own pings find a connection that died in silence.
                async with self.websockets.connect(await self.address(), close_timeout=1) as socket:
                    log.info("connected")
                    reason = await self.listen(socket)
            except Refused:
                raise
            except Exception as error:
                reason = reason_for(error)
            if time.monotonic() - start > STEADY_SECONDS:
                pause = FIRST_PAUSE
            log.info("not connected (%s); trying again in %g s", reason, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def address(self) -> str:
        """With a ticket, which is good for one connection."""
        body: Record = {**self.credentials, "subscriptions": [{"type": "CALLBACK", "topic": MESSAGES_TOPIC}]}
        try:
            endpoint, ticket = await asyncio.to_thread(
                post, f"{self.base}/v1.0/gateway/connections/open", body, "endpoint", "ticket"
            )
        except Failure as failure:
            if failure.status in (400, 401, 403):
                advice = "check DINGTALK_APP_KEY and DINGTALK_APP_SECRET, and that the robot is in Stream mode"
                raise Refused(f"DingTalk refused the app ({failure}); {advice}") from None
            raise
        if not endpoint.startswith("wss://") and not self.base.startswith("http://"):
            raise Failure("the endpoint has no TLS")
        return f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode({'ticket': ticket})}"

    async def listen(self, socket: Any) -> str:
        """Returns why it ended."""
        async for text in socket:
            frame = record_of(text)
            kind = text_at(frame, "type"), text_at(frame.get("headers"), "topic")
            push = text_at(frame.get("headers"), "messageId")
            if kind == ("SYSTEM", "disconnect"):
                return "DingTalk asked for a new connection"
            code, data = 200, json.dumps({"response": None})
            if kind == ("SYSTEM", "ping"):
                data = json.dumps(record_of(frame.get("data")))
            elif kind == ("CALLBACK", MESSAGES_TOPIC):
                self.take(record_of(frame.get("data")), push)
            else:
                code = 404
            if push:
                headers = {"messageId": push, "contentType": "application/json"}
                status = "OK" if code == 200 else "unknown topic"
                await socket.send(json.dumps({"code": code, "headers": headers, "message": status, "data": data}))
        return "DingTalk closed the connection"

    def take(self, data: Record, push: str) -> None:
        """Starts an answer if one is due, and never waits."""
        message = Message(
            id=text_at(data, "msgId") or push,
            conversation=text_at(data, "conversationId"),
            sender=text_at(data, "senderId") or text_at(data, "senderStaffId"),
            text=words_of(data),
            webhook=text_at(data, "sessionWebhook"),
        )
        if not (message.id and message.conversation and message.sender):
            log.info("passed over a message that lacks an id, a conversation or a sender")
        elif message.conversation not in self.allowed:
            if self.strangers.is_new(message.conversation):
                name = text_at(data, "conversationTitle") or text_at(data, "senderNick")
                advice = f"to allow it, add {message.conversation[:200]!r} to DINGTALK_CHAT_IDS and restart"
                log.info("not answering the conversation named %r; %s", name[:80], advice)
        elif not self.is_dingtalks(message.webhook):
            log.info("passed over a message whose reply address is not DingTalk's")
        elif len(self.waiting) >= MOST_WAITING:
            log.info("passed over a message, since %d are waiting", MOST_WAITING)
        elif self.messages.is_new(message.id):
            task = asyncio.create_task(self.answer(message))
            self.waiting.add(task)
            task.add_done_callback(self.waiting.discard)

    def is_dingtalks(self, address: str) -> bool:
        try:
            parts = urlsplit(address)
        except ValueError:
            return False
        if parts.scheme == "https" and re.fullmatch(r"[a-z0-9.-]+\.dingtalk\.com(:443)?", parts.netloc):
            return True
        return parts[:2] == urlsplit(self.base)[:2]

    async def answer(self, message: Message) -> None:
        """A session's questions take turns, so that each is asked with the answer before it."""
        turn = self.turns.setdefault(message.session, asyncio.Lock())
        async with turn:
            try:
                for piece in pieces_of(await self.reply_to(message)):
                    # Not as Markdown, in which a picture in a note would be fetched by every reader.
                    body = {"msgtype": "text", "text": {"content": piece}}
                    [code] = await asyncio.to_thread(post, message.webhook, body, "errcode")
                    if code != "0":
                        raise Failure(f"errcode {int(code)}")
                log.info("replied in %s", message.conversation)
            except Exception as error:
                log.info("a reply did not reach %s (%s)", message.conversation, reason_for(error))

    async def reply_to(self, message: Message) -> str:
        if not message.text:
            return "Please ask in words; I cannot read pictures or files."
        if len(message.text) > LONGEST_QUESTION:
            return f"Please ask in at most {LONGEST_QUESTION} characters."
        try:
            async with self.chats:
                return with_names_for_links(await chat(message.text, message.session))
        except (Failure, OSError) as error:
            log.info("the chat job failed: %s", reason_for(error))
            return "I could not answer that. The reason is in my owner's log."


def open_log() -> None:
    """A file, since ReMe shows a step's standard error only when the step fails."""
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "reme/dingtalk"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    handler = logging.handlers.RotatingFileHandler(folder / "bridge.log", "a", 1 << 20, 1, "utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.getLogger().addHandler(logging.NullHandler())  # for the libraries, which may name an address


async def run_while_wanted(bridge: Bridge) -> None:
    """ReMe ends its steps when it stops. If it is killed, the only sign is that nobody reads our output."""
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    running = asyncio.create_task(bridge.run())
    while not output.poll(0):
        await asyncio.wait([running], timeout=0.5)
        if running.done():
            return running.result()


def main() -> None:
    sent = json.load(sys.stdin.buffer)
    if "_allowed_paths" in sent["data"]:
        sys.exit("it cannot keep to _allowed_paths")
    settings = sent["settings"]
    missing = [f"DINGTALK_{name.upper()}" for name in ("app_key", "app_secret") if not settings.get(name)]
    if len(missing) == 2:
        json.dump({"answer": f"Not listening, since {' and '.join(missing)} are not set"}, sys.stdout)
        return
    if missing:
        sys.exit(f"set {missing[0]}")
    try:
        websockets = importlib.import_module("websockets")  # only now, so that an idle plugin does not need it
    except ImportError:
        sys.exit(f"install the package websockets (python3-websockets) for {sys.executable}")
    open_log()
    try:
        asyncio.run(run_while_wanted(Bridge(settings, websockets)))
    except Refused as refusal:
        log.info("%s", refusal)
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
