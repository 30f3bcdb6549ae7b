import re
import shlex
import shutil

import pytest
import typer.main

from doxymap.cli.app import app_for
from tests.tools import EXAMPLE, ROOT, doxymap

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app_for()).commands


def section(name):
    """The one part of the reference whose heading is this command, with its subsections."""
    heading = rf"(?:{name}|[^\n]*`doxymap {name}\b[^\n]*)"
    manual = "".join(f"\n{page.read_text()}" for page in PAGES)
    (found,) = re.findall(rf"^## {heading}\n(.*?)(?=^##? |\Z)", manual, re.MULTILINE | re.DOTALL)
    return found


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", text))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_documented_under_its_own_command_which_has_an_example(name):
    flags = {flag for parameter in COMMANDS[name].params for flag in parameter.opts if flag.startswith("-")}
    shared = re.findall(r"^\| `(--[\w-]+)", section("Shared options"), re.MULTILINE)

    assert flags - flags_in(section(name)) - {*shared} == set()
    assert f"doxymap {name}" in COMMANDS[name].help + (COMMANDS[name].epilog or "")


def test_the_manual_names_only_variables_that_are_read():
    code = "".join(file.read_text() for folder in ("etl", "tests") for file in (ROOT / folder).rglob("*.py"))
    code = code.replace("DOXYMAP_TEST_NEO4J_{part}", "DOXYMAP_TEST_NEO4J_USERNAME")
    code += "".join(file.read_text() for file in (ROOT / "deploy").glob("*.yml"))
    named = {name for page in PAGES for name in re.findall(r"\bDOXYMAP_\w+", page.read_text())}
    assert {name for name in named if name not in code} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    assert [each for each in targets if not each[0].exists() or (each[1] and each[1] not in anchors(each[0]))] == []


def test_the_readme_leads_from_the_example_to_answers():
    shutil.copytree(EXAMPLE, "examples/weather/html")
    install, questions = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[:2]
    commands = re.findall(r"\bdoxymap (.*)", install + questions)

    load, why, cycles, query, _ = (doxymap(*shlex.split(command)).stdout for command in commands)

    assert "Loaded weather" in load
    assert "include/weather/station.h" in why
    assert "core/forecast.h" in cycles
    assert "core/legacy_format.h" in query


def test_the_python_example_runs(capsys):
    shutil.copytree(EXAMPLE, "examples/weather/html")
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)[1], {})
    assert "include/weather/units.h" in capsys.readouterr().out
