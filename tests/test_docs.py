import re
import shlex
import shutil

import pytest
import typer.main

from doxymap.cli.main import app
from tests.tools import EXAMPLE, ROOT, doxymap

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented_and_has_an_example(name):
    manual = "\n".join(page.read_text() for page in PAGES)
    flags = [parameter.opts for parameter in COMMANDS[name].params if parameter.opts[0].startswith("-")]

    assert re.search(rf"^#+ .*\b{name}s?\b", manual, re.MULTILINE | re.IGNORECASE)
    assert [each for each in flags if not any(re.search(rf"{flag}(?![\w-])", manual) for flag in each)] == []
    assert f"doxymap {name}" in COMMANDS[name].help + (COMMANDS[name].epilog or "")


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
