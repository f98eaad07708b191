"""Everything that the manual shows is run. In a console block, `...` stands for any output."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from encoders import describe_rules
from encoders.formats.reading import parse
from tests.support import EXAMPLES, ROOT, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"^```(\w+)([^\n]*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def assert_session(session):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        if "| cadical" in command:
            program("cadical")
        done = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")
        assert re.fullmatch(pattern, done.stdout.decode(), re.DOTALL), f"{command}\n{done.stdout.decode()}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_what_a_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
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
