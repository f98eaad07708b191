"""How a worker ends with its parent on Linux and macOS.

The lifeline is a pipe to which nothing is ever written. The parent holds the writing end, and the system
closes that however the parent ends. No Python thread can be the watcher, because a solver may hold the
interpreter lock for hours.
"""

import os
import select
import signal
import subprocess
import sys


def end_with_parent(lifeline: int) -> None:
    """Have this process killed when the pipe closes, with its process group if it leads one."""
    pid = os.getpid()
    target = -pid if os.getpgrp() == pid else pid
    if sys.platform == "linux":
        _let_the_kernel_watch(lifeline, target)
    else:
        _let_a_shell_watch(lifeline, target)


def _let_the_kernel_watch(lifeline: int, target: int) -> None:
    """Linux can send a signal of our choice when a pipe becomes readable."""
    import fcntl

    fcntl.fcntl(lifeline, fcntl.F_SETOWN, target)
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    poll = select.poll()
    poll.register(lifeline)
    if poll.poll(0):  # The parent ended before the watch began.
        os.kill(target, signal.SIGKILL)


def _let_a_shell_watch(lifeline: int, target: int) -> None:
    subprocess.Popen(["/bin/sh", "-c", f"read nothing; kill -s KILL -- {target}"], stdin=lifeline)
