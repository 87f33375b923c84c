"""What becomes of a stat block, or a part of one, that cannot be read."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.rules.statblocks import (
    BOOK,
    CHAT,
    CLEAN,
    HEAD,
    MARKDOWN,
    PUBLISHED,
    SCORES,
    read,
)
from wergild.rules.refusal import Refusal
from wergild.rules.sheet import Sheet
from wergild.rules.statblock import Statblock, read_statblock

ADAPTER = TypeAdapter(Statblock)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Afraid of spiders", "no percentage"),
        ("Move 8", "no place"),
        ("Attack bonus 3%", "no place"),
        ("Stealth (45%)", "no place"),
        ("6 foot spear 50/40 1D6", "write a skill"),
        ("Dodge 40/50", "one percentage"),
        ("Dodge 40 when sober", "write a skill"),
        ("Spear 10 20 30 40", "a weapon takes"),
        ("Armour: plate", "Plate with helmet"),
        ("Money: 1.200 LB", "1.2 or 1200"),
        ("5 gold", "could be"),
        ("Gold 50", "write money as"),
        ("Armour: leather Dodge 40", "line of its own"),
        ("Equipment: torches 5", "not look like a skill"),
        ("x" * 3000, "2,000 characters"),
    ],
)
def test_what_cannot_be_read_is_shown_and_changes_nothing(line, reason):
    block = read(line)
    assert len(block.unread) == 1
    assert reason in block.unread[0]
    assert (block.sheet, block.armour, block.money) == (Sheet(SCORES), None, None)


def test_a_misspelt_weapon_is_not_handed_over_on_a_guess():
    block = read("Brodsword 60/50")
    assert block.weapons == ()
    assert "Broadsword" in block.unread[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("STR 13 CON 12", "no name"),
        ("", "no name"),
        ("Tarn\nSTR 13", "no hit points"),
        ("Tarn\nGuard\nCON 12", "“Tarn” or “Guard”"),
        (HEAD + "STR 14", "STR is given twice"),
        (HEAD + "Dodge 40\ndodge 50", "Dodge is given twice"),
        (HEAD + "leather\nhalf plate", "Armour is given twice"),
        ("Tarn\nCON 9999", "CON cannot be"),
        ("Tarn\nCON -3", "CON cannot be"),
        ("Tarn\nCON 12.5", "CON cannot be"),
        ("Tarn\nCON 3D6", "CON cannot be"),
        ("Tarn\nCON 10-11", "CON cannot be"),
        ("Tarn\nSTR CON SIZ\n13 12", "one value for each"),
        (HEAD + "Dodge 4000", "Dodge cannot be"),
        (HEAD + "Spear 40 999D999", "Damage cannot be"),
        pytest.param(HEAD + ("a " * 900 + "\n") * 30, "50,000 characters", id="wordy"),
        pytest.param(HEAD + "é" * 2**19, "1 MB", id="huge"),
    ],
)
def test_a_block_that_cannot_be_a_character_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_statblock(text, BOOK)


SCRAPS = st.sampled_from(
    [
        *(CLEAN + PUBLISHED + CHAT + MARKDOWN).split(),
        *'\n\n\n\t|,;:()/-%*"{}',
        *("Katana", "Bite", "(thrown)", "1D0", "hide", "Notes:", "ſtr", "İNT", "²", "٣", "9" * 30),
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(SCRAPS | st.text(max_size=3), max_size=25), st.sampled_from(["", " "]))
def test_any_text_is_refused_or_gives_a_block_that_can_be_stored(scraps, gap):
    with suppress(Refusal):
        block = read_statblock(f"Name: X\nHP 12\n{gap.join(scraps)}", BOOK)
        assert ADAPTER.validate_json(ADAPTER.dump_json(block)) == block


@pytest.mark.parametrize("scrap", ["a ", "(", "a(b", "a-", "a 1 ", "- ", "parry ", "1,", "STR "])
def test_a_line_of_junk_costs_only_that_line(scrap):
    assert read(f"Dodge 40\nx {scrap * (1900 // len(scrap))} ?").sheet.skills["Dodge"] == 40
