"""From a function of this package to a command that Typer can run.

Typer wants one parameter for each option. Commands share groups of options as dataclasses, so that
`check(given: Input, solving: Solving)` has the options `--as`, `--strict`, `--backend` and so on.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

import encoders
from encoders.analysis.batch import failure_of
from encoders.commands import console

Command = Callable[..., None]

_PluginOption = Annotated[
    list[Path] | None, Option(metavar="FILE.py", help="Run this file, to add its rules.")
]


def as_command(command: Command) -> Command:
    """Show Typer the fields of each dataclass parameter, and hand the command the dataclass.

    Every command also gets `--plugin`, and its errors are shown here.
    """

    @wraps(command)
    def run(plugin: list[Path] | None, **values: Any) -> None:
        try:
            for path in plugin or ():
                encoders.load_plugin(path)
            command(**_grouped_arguments(command, values))
        except Exit:
            raise
        except Exception as error:
            failure = failure_of(error)
            if failure is None:
                raise
            if values.get("json"):
                console.show_json({"name": values.get("puzzle", command.__name__), **failure.to_json()})
            else:
                console.tell("error", failure.error)
            raise Exit(failure.status) from None

    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in _flat_parameters(command)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__doc__ = str(inspect.getdoc(command)).replace("Example:", "\b\nExample:")  # \b: do not wrap it.
    return run


def _flat_parameters(command: Command) -> Iterator[Parameter]:
    for parameter in inspect.signature(command).parameters.values():
        group: Any = parameter.annotation
        if is_dataclass(parameter.annotation):
            yield from inspect.signature(group).parameters.values()
        else:
            yield parameter
    yield Parameter("plugin", Parameter.KEYWORD_ONLY, default=None, annotation=_PluginOption)


def _grouped_arguments(command: Command, values: dict[str, Any]) -> dict[str, Any]:
    arguments = {}
    for name, parameter in inspect.signature(command).parameters.items():
        group: Any = parameter.annotation
        if is_dataclass(parameter.annotation):
            arguments[name] = group(**{field.name: values[field.name] for field in fields(group)})
        else:
            arguments[name] = values[name]
    return arguments
