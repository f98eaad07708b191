"""Everything that the manual shows is run. In a console block, `...` stands for any output."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from encoders import count, describe_rules
from encoders.commands.app import build
from encoders.formats.loading import parse
from tests.support import EXAMPLES, ROOT, program

SOURCE = ROOT / "encoders"
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *MANUAL]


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


@pytest.mark.parametrize(
    "page",
    [README, *(pytest.param(page, marks=pytest.mark.slow) for page in MANUAL if blocks(page))],
    ids=lambda page: page.name,
)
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


@pytest.mark.slow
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


def prose(page):
    """The page without its blocks of code."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The names by which a link can point at the page's headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    """The file and the anchor of each link that stays within the project."""
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        if anchor:
            assert anchors(file).count(anchor) == 1, f"{file.name}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(MANUAL) <= {file for file, _ in links(README)}


def test_every_image_is_shown():
    assert set((ROOT / "docs/images").iterdir()) <= {file for page in PAGES for file, _ in links(page)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    """A path is given from the root, or from `encoders/`. Only `make` creates `build/`."""
    paths = set(re.findall(r"`(\w[\w-]*/[\w./-]*)`", prose(page))) - {"build/"}
    assert [path for path in paths if not (ROOT / path).exists() and not (SOURCE / path).exists()] == []


def test_the_pages_that_the_source_names_exist():
    files = [*SOURCE.rglob("*.py"), *EXAMPLES.iterdir(), *(ROOT / "benchmarks").glob("*.py")]
    texts = [file.read_text(encoding="utf-8") for file in files if file.is_file()]
    named = {ROOT / name for text in texts for name in re.findall(r"docs/[\w-]+\.md", text)}
    assert named
    assert named <= set(MANUAL)


def test_each_rule_in_the_cookbooks_table_rules_out_some_grids_but_not_all():
    page = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", page, re.MULTILINE)
    assert rows
    for require, clue in rows:
        puzzle = f'size = 4\n[[rules]]\nkind = "custom"\nrequire = "{require}"\nclues = [{clue}]'
        assert 0 < count(puzzle).count < 288, require


def test_the_table_of_rules_is_what_the_classes_say():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    table = page[page.index("| Kind | Rule | Keys |") :].partition("\n\n")[0]
    rows = [
        f"| `{info.kind}` | {info.description.splitlines()[0]} | "
        f"{', '.join(f'`{key.name}`' for key in info.keys)} |"
        for info in describe_rules()
    ]
    assert table.splitlines()[2:] == rows
