"""What a new player meets first has to be true, and to lead somewhere."""

import re
from pathlib import Path

from tests.harness import AVERAGE

GUIDE = Path(__file__).parents[2] / "docs" / "playing.md"


async def test_the_guides_checks_work_in_the_rules_that_a_server_starts_with(table):
    table.roll_freely()
    await table.alice.slash("character auto")
    examples = re.findall(r"`/check (skill|attribute):(\w+)", GUIDE.read_text())
    assert len(examples) == 2
    for option, name in examples:
        assert not (await table.alice.slash("check", **{option: name})).private


async def test_a_photo_of_a_sheet_is_said_to_be_unreadable_and_leads_to_the_form(table):
    reply = await table.alice.slash("character import", file=("IMG_1.jpg", b"\xff\xd8\xff\xe0\x00\x10JFIF"))
    assert "A picture, a PDF, and a Word or Excel file cannot be read" in reply.text
    assert list(reply.card.buttons) == ["Type it into the form"]


async def test_an_empty_paste_offers_the_form_as_its_box_promised(table):
    reply = await table.alice.submit(await table.alice.slash("character import"), " ")
    assert "The form has a box for each part" in reply.text
    assert list(reply.card.buttons) == ["Type it into the form"]


async def test_a_box_that_cannot_be_read_says_how_to_fill_it(table):
    await table.play("traveller")
    form = await table.alice.slash("character import", form=True)
    reply = await table.alice.submit(form, details="Name: Kit", attributes="777777", skills="Cooking")
    assert "“Cooking” cannot be read in the box “Skills”. Give each its level, like Pilot-2." in reply.text


async def test_auto_play_says_how_to_reach_a_character_who_was_left_half_made(table):
    await table.play("professions")
    await table.alice.slash("character new", name="Kit", dice=AVERAGE)
    await table.alice.bring("Mara")
    table.roll_freely()
    assert "use /character switch and try again" in await table.alice.refused("character auto")
    await table.alice.slash("character switch", character="Kit")
    assert "Kit is ready to play" in (await table.alice.slash("character auto")).text


async def test_the_throw_for_a_fights_order_is_not_news(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.alice.slash("next")
    await table.referee.slash("fight", foes="Thug", dice=[6, 6, 1, 1])
    reply = await table.alice.slash("next")
    assert "Round 1" in reply.text
    assert "While you were away" not in reply.text


async def test_several_months_checks_are_caught_up_on_in_one_line(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.referee.slash("month downtime", months=3, services="none", dice=[1, 1] * 3)
    reply = await table.alice.slash("next")
    assert "Passed 0 of 3 monthly checks" in reply.text
    assert "No attempt" not in reply.text


async def test_a_long_list_of_choices_is_shared_evenly_among_its_menus(table):
    await table.play("traveller")
    await table.alice.bring("Mara", skills={"Pilot": 1})
    await table.referee.slash("month open", services="all")
    card = (await table.alice.slash("advance", dice=[6, 6])).card
    lengths = [len(menu["options"]) for menu in card.menus if menu["placeholder"].startswith("New")]
    assert len(lengths) == 3
    assert max(lengths) - min(lengths) <= 1


async def test_odds_asked_before_a_set_is_kept_say_whose_sets_they_use(table):
    await table.play("roadworld")
    table.roll_freely()
    assert "For a newly rolled character" in (await table.alice.slash("odds", career="Biker")).text
    await table.alice.slash("character new", name="Ann")
    assert "For Ann, averaged over the sets" in (await table.alice.slash("odds", career="Biker")).text


async def test_a_waiting_import_is_the_players_own_and_the_referees_to_review(table):
    preview = await table.alice.slash("character import", file=("kit.json", table.sheet_file("professions", "Kit")))
    await table.alice.click(preview, "Save")
    own = await table.alice.slash("next")
    assert "Your import of Kit waits for a referee" in own.text
    assert not own.card.buttons
    assert "import of Kit" not in (await table.bob.slash("next")).text
    assert "alice's import of Kit waits" in (await table.referee.slash("next")).text
