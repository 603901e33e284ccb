"""The examples in the README and docs, with their output."""

import doctest
import re
import shlex

import pytest

import razz
from paths import ROOT
from razz.cli import main

PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
COMMANDS = re.findall(r"```console\n\$ razz (.*)\n([^`]*)```", "".join(PAGES.values()))


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in PAGES[p]], ids=lambda p: p.name
)
def test_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_commands(capsys, command, output):
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == output


def test_no_command_goes_untried():
    assert len(COMMANDS) == "".join(PAGES.values()).count("```console")


def test_the_c_examples_are_parts_of_programs_that_are_tested():
    blocks = re.findall(r"```c\n([^`]*)```", "".join(PAGES.values()))
    programs = "".join(path.read_text("utf-8") for path in ROOT.glob("examples/c/*.c"))
    assert blocks
    assert [block for block in blocks if block not in programs] == []


def anchors_in(page):
    """As GitHub makes them of the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in (*PAGES, ROOT / "CHANGELOG.md"):
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.is_file() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_each_path_in_the_prose_is_there():
    paths = re.findall(
        r"`((?:cpp|python|tests|bench|tools|cmake|data|js/src|js/tools)/[\w/.-]*)`",
        "".join(PAGES.values()),
    )
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_public_name_is_documented():
    """Each must head a piece of code in the prose, as in `Hand(rules, ...)`: a mention in an
    example, or as part of a longer word, does not say what it is."""
    prose = re.sub(r"```.*?```", "", "".join(PAGES.values()), flags=re.DOTALL)
    named = {re.match(r"(?:razz\.)?(\w*)", code)[1] for code in re.findall(r"`([^`]+)`", prose)}
    assert set(razz.__all__) - named == set()


def test_every_rule_is_documented():
    table = PAGES[ROOT / "docs" / "rules.md"].partition("## Options")[2].partition("\n## ")[0]
    fields = [name for name in dir(razz.Rules) if name[0] != "_"]
    assert sorted(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)) == fields
