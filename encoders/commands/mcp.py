"""mcp."""

from importlib.util import find_spec

from encoders.errors import InputError


def mcp() -> None:
    """Serve tools to a chat assistant, by the Model Context Protocol.

    The assistant starts this itself, and talks to it on standard input and output.

    Example: gridproof mcp
    """
    if not find_spec("mcp"):
        raise InputError("mcp needs more libraries; install them with: pip install 'gridproof[assistant]'")
    from encoders.commands.assistant import server

    server.serve()
