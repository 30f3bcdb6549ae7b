"""The manual says what the commands do."""

import os
import re
import shlex
import shutil
import subprocess
import tomllib

from doxymap.analysis.library import named_query, query_names
from doxymap.analysis.rules.baseline import read_baseline
from doxymap.analysis.rules.definitions import read_rules
from doxymap.analysis.rules.verdict import check_store
from doxymap.load.opening import open_store
from tests.tools import COMMAND, EXAMPLE, ROOT, doxymap, missing


def blocks(page, languages):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```({languages})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(command, last_exit_code=0):
    script = f'doxymap() {{ {shlex.join(COMMAND)} "$@"; }}; (exit {last_exit_code}); {command}'
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    return subprocess.run(
        ["sh", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", env=environment
    )


def test_every_command_in_the_cookbook_prints_what_it_shows():
    if not shutil.which("sh"):
        missing("the cookbook's commands need a POSIX shell")
    shutil.copytree(EXAMPLE, "html")
    shutil.copy(EXAMPLE.parent / "doxymap.toml", ".")
    compared = exit_code = 0
    for language, block in blocks("cookbook.md", "sh|console"):
        if language == "sh":
            assert shell(block).returncode == 0, block
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            assert exit_code == 0 or command == "echo $?", "a failure that the cookbook does not show"
            done = shell(command, exit_code)
            assert done.stdout == shown, command
            compared, exit_code = compared + 1, done.returncode
    assert compared > 20


def test_the_rules_in_the_manual_run_on_the_example():
    doxymap("run", EXAMPLE)
    tables = [table for _, block in blocks("rules.md", "toml") for table in tomllib.loads(block)["rules"]]
    assert {table["type"] for table in tables} == {"forbidden", "layers", "independent", "acyclic", "cypher"}
    verdict = check_store(open_store(".doxymap"), read_rules(tables))
    assert ("sensors/barometer.cpp", "ui/alert.h") in {tuple(each.chain) for each in verdict.new}


def test_the_baseline_in_the_manual_opens(tmp_path):
    [(_, block)] = blocks("rules.md", "json")
    (tmp_path / "baseline.json").write_text(block, encoding="utf-8")
    assert len(read_baseline(tmp_path / "baseline.json")) == 1


def test_the_reference_gives_each_named_query_with_its_parameters_and_keys():
    doxymap("run", EXAMPLE)
    page = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    store = open_store(".doxymap")
    for query in map(named_query, query_names()):
        values = {"tree": "weather"} | {each.name: each.default or "core" for each in query.parameters}
        columns = store.query(query.cypher(), values, timeout=60).columns
        cells = [
            ", ".join(f"`{word}`" for word in words) for words in ([each.name for each in query.parameters], columns)
        ]
        assert f"| `{query.name}` | {query.question} | {cells[0]} | {cells[1]} |" in page
