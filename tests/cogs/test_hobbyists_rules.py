"""The docs' examples of house rules, joined and varied as a referee does, and the cards that follow from them."""

import pytest

from data.rules import rulesets
from engine.errors import Refusal
from engine.simulate.autoplay import seeded
from engine.text import statblock
from tests.cepheus_careers import SKY_POST, SMALLEST_GAME
from tests.support import two_dice

TRAVELLER = 'extends = "traveller"\n'
PATRONS = '[other_tables.Patrons]\nrows = [{ roll = "1-6", text = "A courier" }]\n'


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        rulesets.admit("traveller", TRAVELLER + text)
    return str(refused.value)


@pytest.mark.parametrize("heading", ["[month]", "[careers.Navy]", "[careers.Navy.tables]", "[attributes]"])
@pytest.mark.parametrize("line", [TRAVELLER, 'skills = ["Cooking"]', 'remove_careers = ["Army"]'])
def test_a_key_for_the_whole_file_is_sent_to_the_top(heading, line):
    assert "above the first [heading]" in refusal_of(f"{heading}\n{line}")


def test_a_key_that_belongs_nowhere_is_not_sent_to_the_top():
    assert "[heading]" not in refusal_of("[month]\nweather = 1")


def test_dice_in_notation_are_told_their_number():
    assert refusal_of(PATRONS.replace('"1-6"', '"2-12"') + 'dice = "2d6"').endswith("Write it like: 2")


def test_an_unknown_replacement_is_told_where_new_skills_go():
    assert "A new one goes under `skills`" in refusal_of('replace_skills = { Pilot = "Flying" }')


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("items = { Contact = {} }", "items.Contact: added"),
        (PATRONS, "other_tables.Patrons: added"),
        ('[events]\nrows = [{ roll = "1-6", text = "Quiet" }]', "events.rows: added 1 row"),
        ("checks.difficulties = { Easy = 2 }", "checks.difficulties: added (Easy 2)"),
    ],
)
def test_the_preview_names_what_is_added_and_what_a_later_file_drops(text, told):
    assert rulesets.changes("traveller", None, TRAVELLER + text) == [told]
    assert rulesets.changes("traveller", TRAVELLER + text, TRAVELLER) == [told.replace("added", "removed")]


async def test_the_download_says_which_file_to_edit(table):
    await table.play("traveller")
    await table.adopt(TRAVELLER + PATRONS)
    download = await table.referee.slash("campaign rules")
    assert "edit house-rules.toml" in download.text
    assert (await download.card.files())["house-rules.toml"].decode() == TRAVELLER + PATRONS


async def test_a_foe_has_one_score_where_one_attribute_takes_wounds(table):
    table.roll_freely()
    await table.play("cepheus")
    await table.adopt(SMALLEST_GAME)
    await table.referee.click(
        await table.referee.slash(
            "character import",
            file=("npc.json", b'{"name": "Guard 2", "Grit": 4}'),
        ),
        "Keep",
    )
    board = (await table.referee.slash("fight", foes="Thug 9 x2, Bear 24, Guard 2, Cat")).text
    for foe in ("Thug 1 · foe\nGrt 9", "Thug 2 · foe\nGrt 9", "Bear · foe\nGrt 24", "Cat · foe\nGrt 7", "Guard 2"):
        assert foe in board


async def tramp(table, rules=SKY_POST):
    await table.play("cepheus")
    await table.adopt(rules)
    return await table.alice.slash("enlist", career="Tramp", name="Isa", dice=two_dice(7, 7, 7))


async def test_a_mishap_says_how_many_years_it_took(table):
    card = await table.alice.click(await tramp(table), "Survive", dice=[1, 2, 1, 1])
    card = await table.alice.click(card, "Nrv -1")
    assert "(2 years, now aged 20)" in card.text


async def test_leaving_at_the_limit_says_why(table):
    card = await tramp(table, SKY_POST.replace("term_limit = 5", "term_limit = 1"))
    table.roll_freely()
    card = await table.alice.click(card, "Survive", dice=[6, 6])
    assert "Leaves, at the 1-tour limit" in card.text


@pytest.mark.parametrize("currency", ["£", "gp ", "Old Mk ", "g.p. ", "US $", "руб. "])
@pytest.mark.parametrize("cash", [1200, -5])
def test_a_text_sheet_reads_back_whatever_the_currency(currency, cash):
    game = rulesets.admit("cepheus", SKY_POST.replace("£", currency))
    player, roll_die = seeded(game, seed=1, career="Tramp", terms=2)
    character = player.generate(roll_die).character
    character.cash = cash
    (reading,) = statblock.read(game, statblock.write(game, character))
    assert (reading.character.name, reading.character.cash) == (character.name, cash)
    assert (reading.warnings, reading.left_out) == ([], ["the life story, which only JSON carries over"])


async def test_a_currency_of_two_words_is_read_in_a_typed_sum(table):
    await table.adopt('extends = "professions"\ncurrency = "Old Mk "')
    await table.alice.bring("Kit")
    for amount in ("Old Mk 1,200", "30 old mk", "2 x Old Mk 2k"):
        await table.alice.slash("money add", amount=amount)
    assert (await table.alice.sheet())["cash"] == 1200 + 30 + 4000
    assert "not a sum of money" in await table.alice.refused("money add", amount="New Mk 5")
