"""Everything that the manual shows is run. In a console block, `...` stands for any output."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from encoders import describe_rules
from encoders.commands.app import build
from encoders.formats.loading import parse
from tests.support import EXAMPLES, ROOT, program

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"^```(\w+)([^\n]*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def shell(command):
    if "| cadical" in command:
        program("cadical")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command],
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


@pytest.fixture
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    # The commands must run this checkout, even if another one is installed.
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)


def assert_session(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        done = shell(command)
        pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, done.stdout.decode(), re.DOTALL), f"{command}\n{done.stdout.decode()}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
@pytest.mark.usefixtures("_beside_the_examples")
def test_what_a_page_shows(page):
    for language, file_name, text in blocks(page):
        if file_name:
            Path(file_name.strip()).write_text(text, encoding="utf-8")
        elif language == "toml":
            assert parse(text).rules
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], check=True)
        else:
            assert language == "console"
            assert_session(text)


@pytest.mark.usefixtures("_beside_the_examples")
def test_each_commands_help_has_an_example_that_works():
    for name, command in get_command(build()).commands.items():
        [example] = re.findall(r"Example: (.*)", command.help)
        if name == "serve":
            continue  # It runs until it is stopped. tests/web starts it.
        done = shell(example)
        assert f"gridproof {name}" in example
        assert (done.returncode in (0, 1), b"Traceback" in done.stdout) == (True, False), done.stdout.decode()


@pytest.mark.parametrize(
    ("typed", "offered"), [("ca", "candidates"), ("check --back", "--backend"), ("rules til", "tile-mover")]
)
def test_bash_completes(typed, offered):
    script = "source <(_GRIDPROOF_COMPLETE=source_bash gridproof)"
    press_tab = (
        f"COMP_WORDS=(gridproof {typed}); COMP_CWORD={len(typed.split())}; _gridproof_completion gridproof"
    )
    assert shell(f'{script}; {press_tab}; echo "${{COMPREPLY[*]}}"').stdout.decode() == f"{offered}\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_table_of_rules_is_what_the_classes_say():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    rows = [
        f"| `{info.kind}` | {info.description.splitlines()[0]} | "
        f"{', '.join(f'`{key.name}`' for key in info.keys)} |"
        for info in describe_rules()
    ]
    assert [line for line in page.splitlines() if line.startswith("| `")] == rows
