"""Untidy play, where one feature meets another."""

import pytest

from tests.harness import AVERAGE

FAIL = [1, 1]


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara Voss", cash=100)
    await table.bob.bring("Jo Harrow", cash=100)
    return table


async def test_one_word_of_a_name_will_do_unless_it_is_shared(party):
    await party.alice.slash("money pay", to="jo", amount="5")
    assert await party.referee.ledger("Harrow") == 105
    assert (
        "Yet to roll: Mara Voss and Jo Harrow"
        in (await party.referee.slash("referee request", skill="Pilot", who="Mara Jo")).text
    )
    await party.cara.bring("Jo March")
    assert "More than one" in await party.alice.refused("money pay", to="Jo", amount="5")


async def test_a_character_named_like_a_purse_can_still_be_paid(party):
    await party.referee.slash("money purse", name="Ship")
    await party.referee.slash("money purse", name="Ship", remove=True)
    await party.bob.slash("character rename", name="Ship")
    # Only a campaign from an earlier release can have both.
    await party.env.bot.runner.connections.write(lambda db: db.execute("UPDATE characters SET removed = 0").rowcount)
    purse, character = await party.alice.suggestions("money pay", "to", "ship")
    await party.alice.slash("money pay", to=character, amount="5")
    assert [await party.referee.ledger(name) for name in (purse, character)] == [0, 105]


async def test_items_that_differ_in_a_figure_stay_apart(party):
    items = ["Sword +1", "Sword -1", "Sword 1", "1.5m rope", "15m rope", "M-16"]
    for item in (*items, "sword −1", "m16"):
        await party.alice.slash("gear add", item=item)
    await party.alice.slash("gear drop", item="SWORD +1")
    assert (await party.alice.sheet())["possessions"] == dict.fromkeys(items[1:], 1) | {"Sword -1": 2, "M-16": 2}
    assert "has no “Sword +1”" in await party.alice.refused("gear drop", item="Sword +1")


async def test_changes_to_a_regular_payment_are_undone_latest_first(party):
    referee = party.referee
    await party.bob.slash("money spend", amount="10")
    for amount in ("100", "200"):
        await referee.slash("money regular", name="Rent", amount=amount, who="Jo")
    _, first = await referee.suggestions("referee undo", "change", "Rent")
    assert "A later change rests on it" in await referee.refused("referee undo", change=first, reason="a slip")
    await party.undo("Jo")
    assert "Cr100 a month" in (await referee.slash("money regular")).text
    assert await referee.ledger("Jo") == 90


async def test_handing_over_a_hidden_npc_with_a_past_asks_first(party):
    referee = party.referee
    await referee.click(
        await referee.slash("character import", file=("a", party.sheet_file("traveller", "Vex"))), "Keep"
    )
    await referee.slash("money add", who="Vex", amount="5", note="a bribe")
    asked = await referee.slash("referee assign", character="Vex", player=party.alice.actor)
    assert "bribe" not in (await party.bob.slash("history")).text
    await referee.click(asked, "Show and hand over")
    assert "Vex" in await party.alice.suggestions("character switch", "character")


async def test_correcting_the_date_counts_no_time_twice_and_drops_no_month(party):
    referee = party.referee
    await referee.slash("time", advance="3 weeks")
    await referee.slash("campaign settings", date="021-1105")
    await referee.slash("month downtime", dice=FAIL * 2)
    assert await party.date() == "029-1105"
    await referee.slash("time", advance="9 weeks")
    await referee.slash("campaign settings", date="100-1200")
    assert "2 months are due" in (await referee.slash("time")).text


async def test_months_that_are_caught_up_have_their_own_dates_and_one_line_of_news(party):
    await party.referee.slash("money regular", name="Wages", amount="7", to="Jo")
    await party.referee.click(await party.referee.slash("time", advance="13 weeks"), "Run 3", dice=FAIL * 6)
    rows = (await (await party.bob.slash("money ledger")).file()).decode().splitlines()
    assert [row[:8] for row in rows if "Wages" in row] == ["029-1105", "057-1105", "085-1105"]
    news = (await party.bob.slash("next")).text
    assert "Wages · +Cr7 · 3 times" in news
    assert "The date is now 092-1105" in news


async def test_catching_up_comes_first_and_says_how_many_decisions_wait(party):
    await party.referee.slash("month downtime", months=3, dice=[4, 4, *FAIL] * 3)
    shown = await party.alice.slash("next")
    assert shown.text.startswith("While you were away")
    assert "3 checks have passed" in shown.text


async def test_a_late_joiner_has_no_birthday_when_a_month_is_closed_again(party):
    await party.referee.slash("month downtime", dice=FAIL * 2)
    await party.cara.bring("Cy")
    await party.referee.slash("month reopen")
    assert "turns" not in (await party.close_month()).text


async def test_a_check_that_is_spent_stays_spent_through_a_hand_over_and_an_export(party):
    referee = party.referee
    await party.alice.bring("Zed")
    await referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=FAIL)
    await referee.slash("referee assign", character="Zed", player=party.cara.actor)
    await referee.slash("campaign import", file=("a.gz", await (await referee.slash("campaign export")).file()))
    assert "already made" in (await party.alice.slash("advance")).text


@pytest.mark.parametrize(("playing", "is_forgotten"), [("Jo", False), ("Mara", False), ("Jo", True)])
async def test_a_character_handed_over_after_their_check_neither_rolls_again_nor_uses_up_their_new_players(
    party, playing, is_forgotten
):
    referee, bob = party.referee, party.bob
    board = await referee.slash("month open", services="none")
    await party.alice.slash("advance", dice=FAIL)
    await referee.slash("referee assign", character="Mara", player=bob.actor)
    await bob.slash("character switch", character=playing)
    if is_forgotten:
        await party.alice.be_forgotten()
    assert "Yet to roll: Jo" in board.text
    assert "already made. Another of your characters has one" in await bob.refused("advance", character="Mara")
    assert "Jo Harrow · Month 1" in (await bob.click(board, "Make my check", dice=FAIL)).text
    assert "Another" not in await bob.refused("advance", character="Mara")


async def test_a_death_does_not_block_a_players_other_character_from_a_request(party):
    await party.alice.bring("Zed")
    card = (await party.referee.slash("referee request", skill="Pilot", who="Mara, Zed")).card
    await party.edit("Mara", "Status", "dead")
    assert "Yet to roll: Zed" in card.text
    assert "Zed" in (await party.alice.click(card, "Pilot", dice=FAIL)).text


async def test_an_easy_throw_is_easier_where_low_rolls_win(party):
    await party.adopt('extends = "traveller"\nchecks.difficulties = { Easy = 2 }')
    reply = await party.alice.slash("check", attribute="End", difficulty="easy", dice=[4, 5])
    assert "✅" in reply.text
    assert "-2 Easy = 7" in reply.text


async def test_damage_that_waits_to_be_placed_is_shown(party):
    assert "unhurt" not in (await party.referee.slash("wound", amount="14", character="Jo")).text
    for command in ("party", "sheet"):
        assert "14 points of damage still to place" in (await party.bob.slash(command)).text


async def test_healing_works_on_a_score_that_has_fallen_below_its_wound(party):
    await party.alice.slash("wound", amount="6", attribute="Str")
    await party.edit("Mara", "Strength", "3")
    assert "now 2 of 3" in (await party.alice.slash("heal", amount="2")).text


async def test_the_recap_says_how_the_wounded_were_left(party):
    for player in (party.alice, party.bob):
        await player.slash("wound", amount="3", attribute="Str")
    await party.alice.slash("heal")
    recap = (await party.referee.slash("month downtime", dice=FAIL * 2)).text
    assert "🩸 Wounds\nMara Voss: Strength healed\nJo Harrow: Strength 4 of 7\n" in recap


async def test_every_word_of_a_long_line_can_be_found(party):
    await party.alice.slash("log", text=" ".join(f"word{number}" for number in range(120)) + " Kor")
    assert "word119" in (await party.bob.slash("history", search="kor")).text


async def test_forgetting_takes_a_portrait_off_a_character_who_goes_back_to_the_referees(party):
    await party.referee.slash("referee assign", character="Jo", player=party.alice.actor)
    await party.alice.slash("character portrait", character="Jo", address="https://example.org/me.png")
    await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert (await party.referee.sheet("Jo"))["portrait"] == ""


async def test_a_comparison_leaves_out_getting_in_where_nobody_is_refused(table):
    await table.referee.slash("campaign new", name="Domes", ruleset="roadworld")
    compared = await table.alice.slash("odds")
    assert "Ranger\nInjury" in compared.text
    assert "Gets in" not in compared.text


async def test_a_comparison_gives_a_veteran_a_recruits_chance_in_their_old_career(table):
    await table.alice.bring("Mara", career="Navy")
    assert "Navy · Gets in 28%" in (await table.alice.slash("odds")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [("wound", {"amount": "3", "attribute": "Str"}), ("heal", {"amount": "1"})],
)
async def test_an_undo_takes_back_a_wound_or_a_healing(party, command, options):
    await party.alice.slash("wound", amount="2", attribute="End")
    await party.alice.slash(command, **options)
    assert (await party.alice.sheet())["wounds"] != {"Endurance": 2}
    await party.undo("Mara Voss")
    assert (await party.alice.sheet())["wounds"] == {"Endurance": 2}


async def test_an_undo_takes_back_a_handing_over_a_purse_and_a_line_of_the_log(party):
    referee = party.referee
    await referee.slash("referee assign", character="Jo Harrow", player=party.cara.actor)
    await party.undo("Jo Harrow")
    assert (await party.bob.sheet())["name"] == "Jo Harrow"
    await referee.slash("money purse", name="Ship")
    assert "Ship" in (await referee.slash("party")).text
    await party.undo("Ship")
    assert "Ship" not in (await referee.slash("party")).text
    await party.alice.slash("log", text="We robbed the Baron.")
    await referee.click(await referee.slash("referee undo", reason="It never happened"), "Undo it")
    assert "Baron" not in (await referee.slash("month downtime", dice=FAIL * 2)).text


async def test_dice_take_a_score_and_its_modifier_from_the_sheet_and_refuse_a_near_miss(table):
    await table.play("cepheus")
    await table.alice.bring("Mara Voss", attributes={"Intelligence": 12}, skills={"Admin": 2})
    assert "= 12" in (await table.alice.slash("roll", expression="2D-7+Int", dice=[3, 4])).text
    assert "= 9" in (await table.alice.slash("roll", expression="2D+Int DM", dice=[3, 4])).text
    assert "Did you mean Admin" in await table.alice.refused("roll", expression="2D+Admn")


@pytest.mark.parametrize("term_name", ["tour", "month"])
async def test_a_term_by_another_name_is_still_a_term(table, term_name):
    await table.adopt(f'extends = "professions"\nterm_name = "{term_name}"')
    shown = await table.alice.slash("enlist", career="Army", name="Mara", dice=[*AVERAGE, 6, 6])
    assert f"Mara · {term_name.capitalize()} 1" in shown.text
    await table.referee.slash("month open", services="Army")
    assert "Mara" not in (await table.referee.slash("month status")).text
