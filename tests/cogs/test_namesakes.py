"""Nobody comes by a name that would confuse a command, and a fight gives no hidden name away."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    table.roll_freely()
    return table


async def save(member, name):
    preview = await member.slash("character import", file=("sheet.json", member.table.sheet_file("traveller", name)))
    return await member.click(preview, "Save")


async def test_an_import_is_numbered_apart_from_its_players_living_character(party):
    approved = await party.referee.click(await save(party.alice, "mara"), "Approve")
    assert "Their player already has a character called Mara, so this one is mara 2." in approved.text
    assert (await party.alice.sheet())["name"] == "mara 2"
    await party.bob.bring("Mara")
    assert (await party.bob.sheet())["name"] == "Mara"


async def test_so_is_a_referees_own_but_not_once_the_first_is_dead(party):
    await party.referee.bring("Kit")
    assert "You already have a character called Kit, so this one is Kit 2." in (await save(party.referee, "Kit")).text
    await party.edit("Kit", "Status", "dead")
    assert "so this one is" not in (await save(party.referee, "Kit")).text


async def test_an_approval_does_not_give_the_name_of_a_purse_made_meanwhile(party):
    waiting = await save(party.cara, "Beowulf")
    await party.referee.slash("money purse", name="Beowulf")
    assert "so this one is Beowulf 2" in (await party.referee.click(waiting, "Approve")).text


async def test_a_hidden_foe_is_not_renamed_until_the_fight_is_over(party):
    await party.keep_npc("traveller", "The Duke")
    await party.edit("The Duke", "Name", "Stranger")
    board = await party.referee.slash("fight", foes="Stranger")
    for command, options in (
        ("character rename", {"name": "The Duke"}),
        ("referee edit", {"field": "Name", "value": "The Duke", "reason": "r"}),
    ):
        assert "hidden character's new name" in await party.referee.refused(command, character="Stranger", **options)
    (renaming,) = await party.referee.suggestions("referee undo", "change", "the name")
    assert "hidden character's new name" in await party.referee.refused("referee undo", change=renaming, reason="r")
    await party.referee.click(board, "End")
    assert (
        "is now The Duke" in (await party.referee.slash("character rename", character="Stranger", name="The Duke")).text
    )
    assert "Duke" not in party.text_seen_by(party.alice)


async def test_a_character_cannot_take_a_foes_name_during_the_fight(party):
    board = await party.referee.slash("fight", foes="Boss")
    assert "has a foe called Boss" in await party.alice.refused("character rename", name="boss")
    assert "has a foe called Boss" in await party.referee.refused(
        "referee edit", character="Jo", field="Name", value="Boss", reason="r"
    )
    await party.keep_npc("traveller", "Boss")
    await party.referee.click(board, "End")
    assert "is now Boss" in (await party.alice.slash("character rename", name="Boss")).text


async def test_a_foe_is_numbered_apart_from_a_hireling_who_may_yet_join(party):
    await party.keep_npc("traveller", "Guard")
    await party.referee.slash("referee assign", character="Guard", player=party.alice.actor)
    assert "Guard 2 · foe" in (await party.referee.slash("fight", foes="Guard 777")).text


async def test_a_players_character_comes_before_a_hidden_namesake_in_the_fight(party):
    await party.keep_npc("traveller", "Mara")
    (hidden,) = [name for name in await party.referee.suggestions("sheet", "character", "Mara") if "hidden" in name]
    await party.referee.slash("fight", foes=hidden.replace(", hidden", ""))
    await party.referee.slash("wound", character="Mara", amount="2", attribute="Strength")
    await party.referee.slash("wound", character=hidden, amount="3", attribute="Strength")
    assert (await party.alice.sheet())["wounds"] == {"Strength": 2}
    assert (await party.referee.sheet(hidden))["wounds"] == {"Strength": 3}


@pytest.mark.parametrize(
    ("typed", "first"),
    [("3 Thugs", "Thug 1"), ("two Space Pirates 777", "Space Pirate 1"), ("2 Wolves", "Wolf 1"),
     ("2 Mercenaries", "Mercenary 1"), ("2 Bosses", "Boss 1"), ("2 Vargr", "Vargr 1"), ("2 Octopus", "Octopus 1"),
     ("2 Men at Arms", "Men at Arms 1"), ("Jones x2", "Jones 1")],
)  # fmt: skip
async def test_foes_counted_in_the_plural_are_named_in_the_singular(party, typed, first):
    assert f" {first} · foe" in (await party.referee.slash("fight", foes=typed)).text


async def test_of_two_namesakes_a_player_spends_from_their_own(party):
    await party.bob.bring("Mara", cash=50)
    await party.bob.slash("money spend", who="Mara", amount="20")
    assert (await party.bob.sheet())["cash"] == 30
    await party.bob.slash("character switch", character="Jo")
    await party.bob.slash("character switch", character="Mara")
    assert (await party.bob.sheet())["cash"] == 30


async def test_a_plural_name_is_found_without_its_s(party):
    await party.cara.bring("Sky Rats")
    assert (await party.bob.sheet("sky rat"))["name"] == "Sky Rats"
