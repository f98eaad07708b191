"""The Model Context Protocol. Each call runs in a worker, so that it can be stopped."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, closing
from functools import partial, wraps
from importlib.metadata import version
from inspect import cleandoc, signature
from pathlib import Path
from typing import Any, Literal, get_args

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.resources import FileResource
from mcp.types import ToolAnnotations

import encoders
from encoders.commands.assistant import tools
from encoders.processes.job import Stopped
from encoders.processes.workers import Workers

_INSTRUCTIONS = """\
Gridproof proves whether a variant sudoku has exactly one solution. You state the rules, and it is the judge.

Open a link with `open_link`, or write a puzzle file in TOML. Read the `manual` on puzzle files and on the
rule language before you write a rule. Then edit the file's text, and `check` it.

- Keep the setter's prose whole in `rules_text`. Give each rule that you write or change
  `sentences = [...]`, copied exactly from that prose, and `guessed = true`. Only the person confirms a rule.
- A sentence that states no rule, such as a greeting, goes in the file's own top-level `sentences`.
- Never add a clue, and never bend or strengthen a rule, to reach "unique". If the rules as written give
  another verdict, look for your own mistake, and then report that verdict. A time-out proves nothing.
- Show the person the verdict with its list of rules and sentences. It holds only for the rules as stated.
"""

Page = Literal["puzzle-files", "rules", "rule-language", "cookbook", "importing"]

_PACKAGE = Path(encoders.__file__).parent
# A wheel has the manual inside the package, and a checkout has it beside.
_MANUAL = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent / "docs"
_MOST_SECONDS = 120
_SECONDS_TO_REPORT = 5
"""A search looks at the clock itself. It is killed only if it is this much too late."""
_ONLY_COMPUTES = ToolAnnotations(read_only_hint=True, open_world_hint=False)


def manual(page: Page) -> str:
    """A page of the manual.

    "puzzle-files" has the file's keys, and "rules" every built-in kind of rule. "rule-language" has the
    expressions of custom rules, and the layers: shadings, loops, regions and unknown numbers. "cookbook" has
    worked examples of unusual rules, and "importing" the blocks that stand for a link's drawings.
    """
    return (_MANUAL / f"{page}.md").read_text(encoding="utf-8")


def serve() -> None:
    with closing(Workers(partial(tools.run, tools.check, {"puzzle": "size = 4"}))) as workers:
        make_server(workers).run()


def make_server(workers: Workers) -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "gridproof", instructions=_INSTRUCTIONS, version=version("gridproof"), log_level="WARNING"
    )
    offered: list[Callable[..., Any]] = [_in_a_worker(tool, workers) for tool in tools.TOOLS]
    for tool in [*offered, manual]:
        description = cleandoc(tool.__doc__ or "")
        server.add_tool(tool, description=description, annotations=_ONLY_COMPUTES, structured_output=False)
    for page in get_args(Page):
        uri, path = f"gridproof://manual/{page}", _MANUAL / f"{page}.md"
        server.add_resource(FileResource(uri=uri, name=page, path=path, mime_type="text/markdown"))
    return server


def _in_a_worker(tool: Callable[..., tools.Parts], workers: Workers) -> Callable[..., Awaitable[Any]]:
    @wraps(tool)
    async def call(**arguments: Any) -> list[str | Image]:
        seconds = arguments.get("seconds", _MOST_SECONDS)
        if not 0 < seconds <= _MOST_SECONDS:
            raise ToolError(f"seconds must be above 0, and at most {_MOST_SECONDS}")
        job = partial(tools.run, tool, arguments)
        async with aclosing(workers.answers(job, seconds + _SECONDS_TO_REPORT)) as answers:
            [answer] = [each async for each in answers]
        if isinstance(answer, Stopped):
            raise ToolError(f"{answer.reason}, so nothing is proved")
        if isinstance(answer, encoders.GridproofError):
            raise ToolError(str(answer))
        return list(_content(*answer))

    vars(call)["__signature__"] = signature(tool).replace(return_annotation=Any)
    return call


def _content(text: str, pictures: list[bytes]) -> Iterator[str | Image]:
    if text:
        yield text
    yield from (Image(data=picture, format="png") for picture in pictures)
