"""Whatever goes wrong, nothing is invented, nothing is lost and nothing is left behind."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from encoders import prove
from tests.support import EMPTY_9X9, EXAMPLES, GRIDPROOF, run, sweep

TILES = EXAMPLES / "tile-mover-4x4.toml"
UNIQUE = "1.....2..3.....4"
FAILING_RULE = """
import os
from encoders import Rule

class Failing(Rule):
    kind = "failing"

    def encode(self, encoder, board):
        {}

    def holds(self, solution):
        return True
"""
FAILING = '{"size": 4, "rules": [{"kind": "failing"}]}'
STOPPABLE = [["--solver", "cadical195"], ["--solver", "auto"], ["--backend", "z3"]]


def started(*arguments, **how):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*GRIDPROOF, *map(str, arguments)], text=True, **pipes | how)


def busy(*arguments):
    """A command that will not end, once it is under way, and its workers."""
    # A test run that a shell has put in the background ignores Ctrl-C, and its children would too.
    process = started(*arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    parent = psutil.Process(process.pid)
    while max(each.cpu_times().user for each in [parent, *parent.children()]) < 1:
        assert process.poll() is None
        time.sleep(0.05)
    return process, parent.children()


@pytest.mark.parametrize("options", sweep(STOPPABLE, quick=STOPPABLE[:1]), ids=str)
def test_a_time_limit_gives_a_lower_bound(options):
    done = run("count", EMPTY_9X9, "--timeout", "0.5", "--json", *options)
    assert (done.returncode, json.loads(done.stdout)["exact"]) == (3, False)


@pytest.mark.slow
@pytest.mark.parametrize("options", [*STOPPABLE, ["--timeout", "100"]], ids=str)
def test_ctrl_c(options):
    process, workers = busy("count", EMPTY_9X9, *options)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--timeout", "100"]], ids=str)
def test_a_worker_does_not_outlive_a_killed_parent(options):
    process, workers = busy("count", EMPTY_9X9, *options)
    process.kill()
    assert len(workers) == 1
    assert process.communicate(timeout=30) == ("", "")  # The worker holds standard error until it ends.


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "bench", "generate"])
def test_a_worker_that_holds_the_interpreter_lock_ends_with_a_killed_parent(tmp_path, command):
    (plugin := tmp_path / "failing.py").write_text(FAILING_RULE.format("pow(3, 10**10)"))
    arguments = {
        "check": [FAILING],
        "bench": [FAILING, "--solver", "minisat22", "--timeout", 1000, "-o", tmp_path / "rows.jsonl"],
        "generate": ["--from", FAILING],
    }
    process, workers = busy(command, *arguments[command], "--plugin", plugin)
    process.kill()
    assert len(workers) == 1
    assert process.communicate(timeout=30) == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["check", FAILING],
        ["check", json.dumps({"input": FAILING}) + "\n" + json.dumps({"input": UNIQUE})],
        ["why", FAILING, "--timeout", 100],
        ["generate", "--from", FAILING],
        ["bench", FAILING, "--solver", "minisat22"],
    ],
    ids=["check", "collection", "why", "generate", "bench"],
)
def test_a_plug_ins_exception_names_its_file_and_line(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    Path("failing.py").write_text(FAILING_RULE.format("int('many')"))
    done = run(*arguments, "--plugin", "failing.py")
    assert done.returncode == 2
    assert "the plug-in failing.py, line 9 failed: ValueError: invalid literal" in done.stdout + done.stderr


@pytest.mark.parametrize(
    "arguments",
    sweep(
        ["check", "solve", "count", "why", "candidates", "redundant", "hint", "prove -o proof"],
        quick=["check"],
    ),
)
def test_a_time_out_has_one_shape_whether_or_not_the_worker_is_killed(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    command, *rest = arguments.split()

    def timed_out(statement):
        Path("slow.py").write_text(FAILING_RULE.format(statement))
        done = run(command, FAILING, *rest, "--plugin", "slow.py", "--timeout", 0.2, "--json")
        assert done.returncode == 3
        return json.loads(done.stdout)

    stopped = timed_out("import time; time.sleep(0.2)")
    killed = timed_out("pow(3, 10**10)")
    assert stopped.keys() == killed.keys()
    assert stopped["verdict"] == killed["verdict"] == "unknown"
    assert stopped["error"] == killed["error"] == "no answer within 0.2 s"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_stopped_command_leaves_no_half_written_file(tmp_path, stop, status):
    (tmp_path / "made.jsonl").write_text("earlier work")
    process, _ = busy("generate", "--size", 4, "--count", 10**6, "-o", tmp_path / "made.jsonl", "--force")
    process.send_signal(stop)
    assert (process.communicate(timeout=30), process.returncode) == (("", ""), status)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "said"), [("os.abort()", "ended with status -6"), ("bytearray(2**60)", "out of memory")]
)
def test_an_abort_or_a_lack_of_memory_is_unknown_for_that_puzzle_alone(tmp_path, fault, said):
    (plugin := tmp_path / "failing.py").write_text(FAILING_RULE.format(fault))
    alone = run("check", FAILING, "--plugin", plugin, "--json")
    assert (alone.returncode, json.loads(alone.stdout)["verdict"], said in alone.stdout) == (
        3,
        "unknown",
        True,
    )
    lines = "".join(json.dumps({"input": text}) + "\n" for text in (UNIQUE, FAILING, UNIQUE))
    among_others = run("check", "-", "--plugin", plugin, "--json", stdin=lines).stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in among_others] == ["unique", "unknown", "unique"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [["encode", "size = 16"], ["check", f"{UNIQUE}\n" * 3000]], ids=lambda a: a[0]
)
def test_a_closed_pipe_ends_the_command_quietly(arguments):
    with started(*arguments) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("w") as full, started("check", TILES, stdout=full) as process:
        assert process.stderr.read() == "error: cannot write the output: No space left on device\n"
        assert process.wait() == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stream", "arguments", "status"),
    [
        (0, ["check", "-"], 2),
        (1, ["check", UNIQUE], 2),
        (1, ["encode", UNIQUE, "-o", os.devnull], 0),
        (2, ["check", UNIQUE], 0),
        (2, ["check", "nonsense"], 2),
    ],
)
def test_a_closed_stream_never_means_no(stream, arguments, status):
    with started(*arguments, preexec_fn=lambda: os.close(stream)) as process:
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stream", "arguments"),
    [("stderr", ["check", "nonsense"]), ("stderr", ["check", "--nonsense"]), ("stdout", ["--help"])],
)
def test_a_full_stream_never_means_no(stream, arguments):
    with Path("/dev/full").open("w") as full, started(*arguments, **{stream: full}) as process:
        assert process.wait() == 2


def test_help_into_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, started("--help", stdout=pipe) as process:
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_bug_never_means_no(gridproof, monkeypatch):
    monkeypatch.setattr("encoders.commands.asking.read", lambda _: 1 / 0)
    outcome = gridproof("check", UNIQUE)
    assert outcome.status == 3
    assert "ZeroDivisionError" in outcome.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"), [("encode --force", "old.svg"), ("draw --force", "old.svg"), ("prove", "new")]
)
def test_a_full_disk_leaves_the_old_file_and_no_new_one(tmp_path, command, name):
    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    (tmp_path / "old.svg").write_text("earlier work")
    with started(*command.split(), TILES, "-o", tmp_path / name, preexec_fn=with_little_room) as process:
        error = process.stderr.read()
    if command == "prove":  # Its solver needs a temporary file first.
        assert error.endswith("it was cut short; is the disk full?\n")
    else:
        assert error == f"error: cannot write {tmp_path / name}: File too large\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]


@pytest.mark.parametrize(
    "command",
    [["encode"], ["convert"], ["draw", "--to", "svg"], ["redundant", "--minimize"], ["prove"], ["bench"]],
    ids=lambda command: command[0],
)
def test_output_never_replaces_the_input(gridproof, command):
    puzzle = f'{{"format": 1, "givens": "{UNIQUE}"}}'
    Path("mine.json").write_text(puzzle)
    Path("alias.json").symlink_to("mine.json")
    assert gridproof(*command, "mine.json", "-o", "alias.json").status == 2
    assert Path("mine.json").read_text() == puzzle


def test_output_never_replaces_standard_input(tmp_path):
    (mine := tmp_path / "mine.txt").write_text(UNIQUE)
    with mine.open() as file, started("encode", "-", "-o", mine, stdin=file) as process:
        assert "is the input" in process.stderr.read()
    assert mine.read_text() == UNIQUE


@pytest.mark.parametrize(("command", "output"), [("prove", "proof"), ("encode", "proof/formula.cnf")])
def test_output_never_replaces_a_certificate(gridproof, command, output):
    files = prove(TILES, "proof").files
    assert gridproof(command, UNIQUE, "-o", output).status == 2
    assert {path.name: path.read_text() for path in Path("proof").iterdir()} == dict(files)


@pytest.mark.parametrize(
    "command",
    sweep(["check", "why", "hint", "encode", "convert", "convert --to json", "convert --to text"], ["check"]),
)
def test_a_title_stays_text_on_the_terminal(gridproof, command):
    title = "\x1b[2J\x9b31m\x07\r\u202e\ud83d[bold]Hi[/]"
    puzzle = {"title": title, "author": title, "rules_text": title, "givens": UNIQUE}
    Path("many.jsonl").write_text(json.dumps({"name": title, "input": puzzle}))
    shown = gridproof(*command.split(), json.dumps(puzzle)).out + gridproof("check", "many.jsonl").out
    assert shown.replace("\n", "").isprintable()
    assert "[bold]Hi[/]" in shown


def test_a_run_that_makes_nothing_keeps_the_old_file(gridproof):
    Path("made.jsonl").write_text("earlier work")
    assert gridproof("generate", "--rule", "kiler", "--count", 2, "-o", "made.jsonl", "--force").status == 2
    assert Path("made.jsonl").read_text() == "earlier work"


def test_a_private_file_stays_private(gridproof):
    Path("mine.json").touch(0o600)
    gridproof("convert", UNIQUE, "-o", "mine.json")
    assert (Path("mine.json").stat().st_mode & 0o777, Path("mine.json").read_text()[0]) == (0o600, "{")


def test_a_plain_grid_does_not_wait_for_the_rule_language():
    command = [GRIDPROOF[0], "-X", "importtime", GRIDPROOF[1], "check", UNIQUE]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "encoders.engine" in imported
    assert "encoders.language" not in imported
