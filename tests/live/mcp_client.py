"""Lists and calls tools with the official MCP SDK, 1 or 2, and prints what it saw as JSON.

Reads a plan on stdin: `transport`, `url` or `command` with `env`, `mode` (SDK 2) and `calls`.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

Json = dict[str, Any]


def sdk(module: str = "") -> Any:
    """The two versions differ in their types, and the type checker has neither."""
    return import_module(f"mcp{module}")


def transport(plan: Json) -> Any:
    if plan["transport"] == "stdio":
        command, *args = plan["command"]
        return sdk().stdio_client(sdk().StdioServerParameters(command=command, args=args, env=plan["env"]))
    if plan["transport"] == "sse":
        return sdk(".client.sse").sse_client(plan["url"])
    return sdk(".client.streamable_http").streamable_http_client(plan["url"])


@asynccontextmanager
async def connect(plan: Json) -> AsyncIterator[tuple[Any, str]]:
    """Gives a client, and the revision that it settled on."""
    if plan["mode"]:
        async with sdk().Client(transport(plan), mode=plan["mode"]) as client:
            yield client, client.protocol_version
    else:
        async with transport(plan) as streams, sdk().ClientSession(*streams[:2]) as session:
            yield session, (await session.initialize()).protocolVersion


def plain(model: Any) -> Any:
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def call(client: Any, name: str, arguments: Json) -> Any:
    try:
        return plain(await client.call_tool(name, arguments))
    except Exception as error:
        if not hasattr(error, "error"):
            raise
        return {"error": plain(error.error)}


async def follow(plan: Json) -> Json:
    async with connect(plan) as (client, revision):
        tools = {tool["name"]: tool for tool in plain(await client.list_tools())["tools"]}
        results = {label: await call(client, *tool_call) for label, tool_call in plan["calls"].items()}
    return {"revision": revision, "tools": tools, "results": results}


if __name__ == "__main__":
    json.dump(asyncio.run(follow(json.load(sys.stdin))), sys.stdout)
