"""`gridproof mcp`, driven through the protocol's own client."""

import asyncio
import base64
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import psutil
import pytest
from mcp import Client, StdioServerParameters

from encoders import convert, load
from encoders.commands.assistant import tools
from tests.support import EXAMPLES, ROOT

ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
SMALL = "1 2 . . / . . 1 . / . 3 . . / . . . 4"
STATED = """
rules_text = "Have fun. The corners sum to 10. Lines are odd."
sentences = ["Have fun."]
givens = "1 2 . . / . . 1 . / . 3 . . / . . . 4"

[[rules]]
kind = "custom"
require = "r1c1 + r1c4 + r4c1 + r4c4 == 10"
sentences = ["The corners sum to 10."]
guessed = true

[[rules]]
kind = "odd"
cells = "r1c1"
sentences = ["The first cell is odd."]
"""
ENDLESS = 'size = 25\n[[rules]]\nkind = "anti-knight"\n[[rules]]\nkind = "anti-taxicab"'


@asynccontextmanager
async def connected():
    arguments = [str(ROOT / "cli.py"), "mcp"]
    async with Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=ENVIRONMENT)
    ) as client:
        yield client


async def text_of(client, tool, is_error=False, **arguments):
    result = await client.call_tool(tool, arguments)
    text = " ".join(" ".join(part.text for part in result.content if part.type == "text").split())
    assert result.is_error == is_error, text
    return text


def is_png(part):
    return part.mime_type == "image/png" and base64.b64decode(part.data).startswith(b"\x89PNG")


def test_every_tool_does_its_work():
    async def talk():
        async with connected() as client:
            assert "Never add a clue" in client.instructions
            offered = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert set(offered) == {
                "open_link",
                "check",
                "why",
                "grade",
                "draw",
                "steps",
                "write_link",
                "manual",
            }
            assert offered["check"].input_schema["required"] == ["puzzle"]

            link = (EXAMPLES / "sudokupad.link").read_text()
            file, picture = (await client.call_tool("open_link", {"link": link})).content
            assert is_png(picture)
            assert "unique: exactly one solution, under a guess" in await text_of(
                client, "check", puzzle=file.text
            )
            assert "clash" in await text_of(client, "why", puzzle="1 . . 1 / . . . . / . . . . / . . . .")
            assert "right: " in await text_of(client, "grade", puzzle=SMALL, grid="1243 3412 4321 2134")
            assert "wrong: " in await text_of(client, "grade", puzzle=SMALL, grid="1234 3412 4321 2134")
            [drawn] = (await client.call_tool("draw", {"puzzle": SMALL, "solution": True})).content
            assert is_png(drawn)
            assert "easy: rating" in await text_of(client, "steps", puzzle=SMALL)
            for site in ("sudokupad", "penpa"):
                written = await text_of(client, "write_link", puzzle=SMALL, site=site)
                assert load(written.split()[0]).rules == load(SMALL).rules

            page = (ROOT / "docs/rule-language.md").read_text(encoding="utf-8")
            assert await text_of(client, "manual", page="rule-language") == " ".join(page.split())
            assert (await client.read_resource("gridproof://manual/rule-language")).contents[0].text == page

            verdict = await text_of(client, "check", puzzle=STATED)
            assert '"The corners sum to 10." is custom; guessed = true; require = "r1c1 + r1c4' in verdict
            assert "Given digits: r1c1 = 1, r1c2 = 2, r2c3 = 1, r3c2 = 3, r4c4 = 4 Sentences" in verdict
            assert 'no sentence backs: odd; cells = "r1c1" Sentences' in verdict
            assert "said to need no rule: Have fun." in verdict
            assert "or only in part: Lines are odd." in verdict

    asyncio.run(talk())


def test_bad_input_gets_the_usual_message_and_a_path_is_not_opened(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(SMALL)

    async def talk():
        async with connected() as client:
            for tool in ("check", "why", "draw", "steps", "write_link"):
                assert "found no grid" in await text_of(client, tool, True, puzzle=str(path))
            await text_of(client, "open_link", True, link=str(path))
            await text_of(client, "grade", True, puzzle=SMALL, grid=str(path))
            await text_of(client, "manual", True, page="../README")
            assert "kept on" in await text_of(client, "open_link", True, link="https://sudokupad.app/abc123")
            unknown_kind = 'size = 4\n[[rules]]\nkind = "thremo"'
            assert "line 3: rule 1: unknown kind" in await text_of(client, "check", True, puzzle=unknown_kind)
            assert "at most 120" in await text_of(client, "check", True, puzzle=SMALL, seconds=1000)
            assert "unique" in await text_of(client, "check", puzzle=SMALL)

    asyncio.run(talk())


@pytest.mark.slow
def test_a_time_out_proves_nothing_and_a_cancelled_search_is_stopped():
    def workers():
        return [each for each in psutil.Process().children(True) if "serving" in " ".join(each.cmdline())]

    async def talk():
        async with connected() as client:
            assert "nothing is proved" in (
                (await client.call_tool("check", {"puzzle": ENDLESS, "seconds": 0.5})).content[0].text
            )
            before = {worker: worker.cpu_times().user for worker in workers()}
            search = asyncio.create_task(client.call_tool("check", {"puzzle": ENDLESS, "seconds": 120}))
            while not (
                busy := [each for each in workers() if each.cpu_times().user > before.get(each, 0) + 2]
            ):
                assert not search.done()
                await asyncio.sleep(0.1)
            search.cancel()
            _, alive = await asyncio.to_thread(psutil.wait_procs, busy, 60)
            assert not alive
            assert "unique" in await text_of(client, "check", puzzle=SMALL)

    asyncio.run(talk())


def test_without_the_extra_it_says_how_to_install_it_and_nothing_else_loads_it():
    def run(*arguments):
        program = "import sys; sys.modules['mcp'] = None; from encoders.commands.app import main; main()"
        return subprocess.run(
            [sys.executable, "-c", program, *arguments], env=ENVIRONMENT, capture_output=True, text=True
        )

    refused = run("mcp")
    assert (refused.returncode, "pip install 'gridproof[assistant]'" in refused.stderr) == (2, True)
    assert run("--help").returncode == run("check", SMALL).returncode == 0


def said_by(tool, **arguments):
    return " ".join(" ".join(tool(**arguments)).split())


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ('{ kind = "pencil-marks", marks = { r4cN = [N] } }', "r4cN = [N]"),
        ('{ kind = "custom", require = "cell > 0", clues = ["r4cN"] }', "r4cN"),
        ('{ kind = "any-of", rules = [{ kind = "custom", require = "r4c4 >= N" }] }', "r4c4 >= N"),
        ('{ kind = "odd", cells = "r4cN" }', 'cells = "r4cN"'),
    ],
)
def test_the_list_leaves_out_nothing_that_a_rule_requires(entry, shown):
    entries = ", ".join(entry.replace("N", number) for number in "1234")
    verdict = said_by(tools.check, puzzle=f"size = 4\nrules = [{entries}]")
    for number in "1234":
        assert shown.replace("N", number) in verdict.partition("no sentence backs:")[2]


def test_the_list_tells_a_drawing_from_a_rule():
    drawn = 'size = 4\nrules_text = "It is odd."\n[[rules]]\nkind = "custom"\nclues = ["r1c1 r1c2"]\n'
    claimed = said_by(tools.check, puzzle=drawn + 'sentences = ["It is odd."]')
    assert '"It is odd." is custom, which only draws' in claimed
    assert "Drawn, but not applied: green line" in said_by(tools.check, puzzle=drawn + 'style = "green line"')


@pytest.mark.parametrize(
    ("tool", "more"), [(tools.why, {}), (tools.steps, {}), (tools.grade, {"grid": "1243 3412 4321 2134"})]
)
def test_no_tool_loses_a_warning(tool, more):
    link = convert(SMALL, "penpa").text
    assert f"warning: {load(link).warnings[0]}" in said_by(tool, puzzle=link, **more)
