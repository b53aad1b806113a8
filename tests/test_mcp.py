"""`gistree mcp`, as the official client starts and calls it."""

import asyncio
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.slow

NEWS = (
    "The pump failed before the flood reached the town. The flood closed the town's bridge for a week.\n\n"
    "A new pump for the town will cost two million pounds. 新泵明年到。\n"
)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_an_agent_skims_asks_expands_and_reads(folder, mode):
    root = folder({"docs/news.txt": NEWS, "private.txt": "The password is swordfish."})
    (root / "docs/link.txt").symlink_to(root / "private.txt")
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "gistree", "mcp", "docs"], env=dict(os.environ), cwd=root
    )

    async def converse():
        async with Client(server, mode=mode) as client:

            async def call(name, fails=False, **arguments):
                result = await client.call_tool(name, arguments)
                assert result.is_error == fails
                return result.content[0].text

            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["summarize", "ask", "expand", "read_source"]
            assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
            assert "[news.txt:1 @0]" in await call("summarize", words=10)
            assert "  1.1 " in await call("expand", number=1)
            answer, source = await asyncio.gather(
                call("ask", question="What will the new pump cost?"), call("read_source", path="news.txt")
            )
            assert "two million pounds" in answer.splitlines()[1]
            assert NEWS.strip() in source
            for path in "link.txt", "../private.txt":
                assert "not among the files" in await call("read_source", fails=True, path=path)
            assert "words" in await call("summarize", fails=True, words="many")

    asyncio.run(converse())


def test_the_server_ends_when_its_input_does_and_refuses_a_missing_folder(folder, run):
    folder({"docs/news.txt": NEWS})
    ended, refused = run("mcp", "docs"), run("mcp", "nowhere")
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "", "")
    assert (refused.returncode, refused.stderr) == (1, "gistree: error: nowhere: not a folder\n")
