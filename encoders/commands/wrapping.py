"""From a function of this package to a command that Typer can run."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

import encoders
from encoders.analysis.batch import failure_of
from encoders.commands import console

_Plugins = Annotated[list[Path] | None, Option(metavar="FILE.py", help="Run this file, to add its rules.")]


def as_command(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter, and hand the command the dataclass.

    Every command also gets `--plugin`, and its errors are shown here.
    """
    signature = inspect.signature(command)
    groups: dict[str, Any] = {
        name: each.annotation for name, each in signature.parameters.items() if is_dataclass(each.annotation)
    }

    @wraps(command)
    def run(plugin: list[Path] | None, **given: Any) -> None:
        name, as_json = given.get("puzzle", command.__name__), given.get("json")
        grouped = {
            key: group(**{field.name: given.pop(field.name) for field in fields(group)})
            for key, group in groups.items()
        }
        try:
            for path in plugin or ():
                encoders.load_plugin(path)
            command(**given, **grouped)
        except Exit:
            raise
        except Exception as error:
            outcome = failure_of(error)
            if outcome is None:
                raise
            if as_json:
                console.show_json({"name": name, **outcome.to_json()})
            else:
                console.tell("error", outcome.error)
            raise Exit(outcome.status) from None

    parameters = [
        parameter
        for name, each in signature.parameters.items()
        for parameter in (inspect.signature(groups[name]).parameters.values() if name in groups else [each])
    ]
    parameters.append(
        inspect.Parameter("plugin", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Plugins)
    )
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    run.__signature__ = signature.replace(parameters=keywords)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in keywords}
    run.__doc__ = str(inspect.getdoc(command)).replace("Example:", "\b\nExample:")  # \b: do not wrap it.
    return run
