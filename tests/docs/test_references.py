"""Whatever the manual names or links to exists, and its lists are whole."""

import re

import pytest

from scripts.commands import PAGE, regenerated
from tests.docs.manual import PAGES, ROOT, prose, rows, text_of
from wergild.settings import Settings

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page))
    return [link for link in found if "://" not in link]


@each_page
def test_links_lead_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    assert {f"docs/{page.name}" for page in pages} <= set(links(readme))


def test_the_source_files_that_the_architecture_names_exist():
    roots = [ROOT / each for each in ("", "bot/wergild", "cogs/wergild_cogs", "tests")]
    for path in re.findall(r"`([\w.]+/[\w./-]*)`", prose("architecture.md")):
        assert any((root / path).exists() for root in roots), path


async def test_the_commands_page_is_up_to_date_and_no_page_invents_a_command(table):
    page = text_of(PAGE)
    assert page == regenerated(page, table.bot.tree), "run scripts/commands.py"
    real = {command.qualified_name for command in table.bot.tree.walk_commands()}
    for name in ("../README.md", "players.md", "gms.md", "homebrew.md", "files.md", "rules.md"):
        named = {" ".join(each.split()) for each in re.findall(r"`/([^`]+)`", prose(name))}
        assert named <= real, name


def test_the_settings_table_has_every_setting_and_its_default():
    listed = {name.strip("`"): default for name, default, _ in rows("hosting.md", "Name")}
    fields = {
        field.validation_alias or f"WERGILD_{name.upper()}": field
        for name, field in Settings.model_fields.items()
    }
    sample = re.findall(r"^#?(\w+)=", text_of(ROOT / ".env.example"), re.MULTILINE)
    assert set(listed) == set(fields) == set(sample)
    for name, field in fields.items():
        if not field.is_required() and field.default is not None:
            assert listed[name] == f"`{field.default}`"


def test_every_switch_of_the_tests_is_listed():
    sources = "".join(map(text_of, (ROOT / "tests").rglob("*.py")))
    listed = {name.strip("`") for name, *_ in rows("architecture.md", "Switch")}
    assert listed == set(re.findall(r"WERGILD_TEST_[A-Z_]+", sources))
