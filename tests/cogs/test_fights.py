"""A fight, from /fight to End."""

import re

import pytest

from tests.harness import Table
from tests.support import two_dice


def order(board):
    return re.findall(r"^\S+ +\d+ ([^·\n]+?)(?: ·|$)", board.text, re.MULTILINE)


def title(board):
    return board.text.splitlines()[0].removeprefix("⚔️ ")


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara", skills={"Rifle": 1})
    await table.bob.bring("Jo")
    return table


@pytest.fixture
async def board(party):
    """Mara, Thug 1, Jo and Thug 2, in that order."""
    return (await party.referee.slash("fight", foes="Thug 777 x2", dice=two_dice(11, 7, 9, 5))).card


async def undo_last(table):
    asked = await table.referee.slash("referee undo", reason="a slip")
    return await table.referee.click(asked, "Undo it")


async def test_four_characters_and_three_foes_with_a_restart_in_the_middle(party):
    """It takes 12 commands and 7 clicks."""
    referee, alice, bob, cara, dan = party.referee, party.alice, party.bob, party.cara, party.join("dan")
    await cara.bring("Cy")
    await dan.bring("Dee")
    board = (await referee.slash("fight", foes="Thug 777 x2, Boss 9A8", dice=two_dice(11, 9, 6, 4, 10, 5, 6))).card
    assert order(board) == ["Mara", "Thug 1", "Jo", "Boss", "Cy", "Thug 2", "Dee"]
    await alice.slash("check", skill="Rifle", dice=[4, 4])
    hit = await alice.slash("wound", amount="3D", character="thug1", dice=[3, 3, 3])
    assert hit.text.startswith("Thug 1 · unconscious")
    await alice.click(board, "Next turn")
    assert title(board) == "Round 1 · Jo's turn"
    await bob.slash("check", skill="Brawling", dice=[5, 4])
    await bob.slash("wound", amount="4", character="Boss")
    await bob.click(board, "Next turn")
    thrown = await referee.slash("check", skill="Dagger", modifier=1, character="Boss", dice=[4, 3])
    assert not thrown.private
    assert thrown.text.splitlines()[:2] == ["✅ Success, only just", "Boss"]
    placing = await referee.slash("wound", amount="5", character="Cy")
    assert "5 damage to place" in board.text
    await cara.click(placing, "Endurance")
    await party.restart()
    await referee.click(board, "Next turn")
    assert title(board) == "Round 1 · Cy's turn"
    assert "🩸 Dex 6/10" in board.text
    assert "🩸 End 2/7" in board.text
    await cara.slash("check", skill="Rifle", dice=[6, 4])
    await cara.slash("wound", amount="21", character="Thug 2")
    await cara.click(board, "Next turn")
    await dan.slash("check", skill="Rifle", dice=[1, 4])
    await dan.click(board, "Next turn")
    assert title(board) == "Round 2 · Mara's turn"
    await alice.slash("check", skill="Rifle", dice=[4, 4])
    await alice.slash("wound", amount="9", character="Boss")
    await referee.click(board, "End")
    assert (title(board), board.buttons) == ("The fight is over", {})
    log = (await bob.slash("history", kind="log")).text
    assert log.count("📜") == 1
    assert "A fight against Thug 1, Thug 2 and Boss ended in round 2, with 3 of 3 down." in log
    assert "There is no character" in await referee.refused("wound", amount="1", character="Boss")
    assert (await cara.sheet())["wounds"] == {"Endurance": 5}


@pytest.mark.parametrize(
    ("ruleset", "attributes", "working"),
    [
        ("cepheus", {"Dexterity": 12}, "3, 4 +2 Dexterity = 9"),
        ("professions", {"Agility": 10}, "3, 4 +1 Agility = 8"),
        ("traveller", {"Dexterity": 12}, "3, 4 = 7"),
        ("citizens", {"Dexterity": 12}, "3, 4 = 7"),
        ("roadworld", {"Agility": 2}, "3, 4 = 7"),
    ],
)
async def test_every_ruleset_throws_for_the_order_and_wounds_a_foe(table, ruleset, attributes, working):
    await table.play(ruleset)
    await table.alice.bring("Mara", attributes=attributes)
    board = (await table.referee.slash("fight", foes="Thug", dice=[3, 4, 3, 4])).card
    assert f"#1 🎲 {working}" in board.text
    assert order(board) == (["Thug", "Mara"] if ruleset == "roadworld" else ["Mara", "Thug"])
    skill = (await table.referee.suggestions("check", "skill"))[0]
    assert "3, 3 = 6" in (await table.referee.slash("check", character="Thug", skill=skill, dice=[3, 3])).text
    await table.alice.slash("wound", amount="99", character="Thug")
    assert re.search(r"Thug · foe · (dying|down)", board.text)


async def test_foes_are_in_no_list_of_characters(party, board):
    referee = party.referee
    seen = [(await referee.slash(command)).text for command in ("character list", "party", "campaign show")]
    seen += [str(await referee.suggestions(command, "character")) for command in ("sheet", "history", "referee edit")]
    assert "Thug" not in "".join(seen)
    assert (await party.alice.suggestions("wound", "character"))[:2] == ["Thug 1", "Thug 2"]
    assert "Thug 1" not in await party.alice.suggestions("check", "character")
    assert "Thug 1" not in await party.cara.suggestions("wound", "character")


async def test_bad_input_changes_and_rolls_nothing(party, board):
    referee, alice = party.referee, party.alice
    assert "the fight that is under way" in await referee.refused("fight")
    assert "room for 20 foes, and this one has 2" in await referee.refused("fight", foes="Rat x19")
    assert "has 2 scores" in await referee.refused("fight", foes="Boss, Rat 11")
    assert "Mara is in the fight already" in await referee.refused("fight", foes="Boss, Mara")
    assert "Only a referee" in await alice.refused("fight", foes="Rat")
    assert "could be Thug 1 or Thug 2" in await alice.refused("wound", amount="1", character="thug")
    assert "Did you mean Thug 1" in await alice.refused("wound", amount="1", character="Thgu 1")
    assert "not in the fight" in await party.cara.refused("wound", amount="1", character="Thug 1")
    assert "Only a referee" in await alice.refused("check", skill="Rifle", character="Thug 1")
    assert "Only a referee" in await alice.refused("heal", character="Thug 1")
    assert "not your character" in await alice.refused("wound", amount="1", character="Jo")
    await referee.slash("fight", foes="Rat x18", dice=[1] * 36)


async def test_nobody_but_a_referee_begins_one_and_there_has_to_be_somebody(table):
    assert "Only a referee" in await table.alice.refused("fight", foes="Thug")
    assert "nobody to fight" in await table.referee.refused("fight")


async def test_a_turn_is_passed_once_by_its_player_or_a_referee(party, board):
    first = board.buttons["Next turn"]
    assert "only their player or a referee" in (await party.bob.click(board, "Next turn")).text
    await party.alice.click(board, "Next turn")
    assert "That turn is over already" in (await party.referee.press(board, first)).text
    assert "only a referee" in (await party.alice.click(board, "Next turn")).text
    assert "Only a referee" in (await party.alice.click(board, "End")).text
    assert title(board) == "Round 1 · Thug 1's turn"


async def test_more_foes_take_their_place_in_the_order_on_a_board_that_replaces_the_old(party, board):
    newer = (await party.referee.slash("fight", foes="Thug, Boss", dice=two_dice(8, 2))).card
    assert order(newer) == ["Mara", "Thug 1", "Thug 3", "Jo", "Thug 2", "Boss"]
    assert "was replaced" in board.text


async def test_leaving_passes_the_turn_and_coming_back_throws_nothing(party, board):
    await party.alice.click(board, "Leave")
    assert (title(board), order(board)) == ("Round 1 · Thug 1's turn", ["Thug 1", "Jo", "Thug 2"])
    assert "not in the fight" in await party.alice.refused("wound", amount="1", character="Thug 1")
    assert "Nobody whom you could take out" in (await party.alice.click(board, "Leave")).text
    await party.alice.click(board, "Join")
    assert (title(board), order(board)[0]) == ("Round 1 · Thug 1's turn", "Mara")
    assert "in the fight already" in (await party.alice.click(board, "Join")).text
    assert "no character in play" in (await party.cara.click(board, "Join")).text
    await party.referee.pick(await party.referee.click(board, "Leave"), "Thug 1", "Jo")
    assert (title(board), order(board)) == ("Round 1 · Thug 2's turn", ["Mara", "Thug 2"])


async def test_a_player_with_several_characters_says_who_joins(party, board):
    await party.cara.bring("Cy")
    await party.cara.bring("Cy's twin")
    await party.cara.pick(await party.cara.click(board, "Join"), "Cy", dice=two_dice(8))
    assert order(board) == ["Mara", "Thug 1", "Cy", "Jo", "Thug 2"]


async def test_the_board_follows_healing_a_new_name_and_a_death(party, board):
    await party.bob.slash("wound", amount="7", attribute="Strength")
    assert "Jo · unconscious" in board.text
    await party.alice.slash("heal", character="Jo")
    await party.bob.slash("character rename", name="Joe")
    assert "Joe\n" in board.text
    await party.edit("Joe", "Status", "dead")
    assert "Joe · dead" in board.text
    for _ in range(2):
        await party.referee.click(board, "Next turn")
    assert title(board) == "Round 1 · Thug 2's turn"


async def test_a_hidden_npc_fights_with_only_their_name_and_wounds_on_show(party):
    sheet = Table.sheet_file("traveller", "Vex Morrow", notes=["poisoner"], career="Navy", skills={"Dagger": 2})
    await party.referee.click(await party.referee.slash("character import", file=("a.json", sheet)), "Keep as an NPC")
    assert "could be Vex Morrow" in await party.referee.refused("fight", foes="Vex")
    board = (await party.referee.slash("fight", foes="vex morrow", dice=two_dice(7, 7, 7))).card
    assert "+2 Dagger" in (await party.referee.slash("check", skill="Dagger", character="Vex", dice=[3, 3])).text
    assert not (await party.alice.slash("wound", amount="2D", character="Vex", dice=[1, 2])).private
    assert "Vex Morrow" in (await party.alice.slash("history", kind="fight")).text
    await party.referee.click(board, "End")
    assert not re.search("poisoner|Navy", party.text_seen_by(party.alice))
    assert "There is no character" in (await party.alice.slash("sheet", character="Vex Morrow")).text
    assert (await party.referee.sheet("Vex"))["wounds"] == {"Strength": 3}
    await party.undo("Vex")
    assert (await party.referee.sheet("Vex"))["wounds"] == {}


async def test_npcs_who_died_before_do_not_stand_in_a_foes_way(party):
    for name in ("Thug 1", "Thug 2"):
        await party.cara.bring(name)
        await party.edit(name, "Status", "dead")
    board = (await party.referee.slash("fight", foes="Thug", dice=two_dice(7, 7, 9))).card
    await party.alice.slash("wound", amount="7", character="thug")
    assert "Thug · foe · unconscious" in board.text


async def test_a_secret_throw_for_a_foe_does_not_name_them(party, board):
    await party.referee.slash("check", skill="Rifle", character="Thug 1", secret=True, dice=[3, 3])
    assert "Thug" not in (await party.alice.slash("history", kind="check")).text


async def test_every_part_of_a_fight_can_be_undone_back_to_before_it(party, board):
    seen = [board.text]
    for act in (
        lambda: party.alice.slash("wound", amount="3", character="Thug 1"),
        lambda: party.referee.slash("heal", amount="1", character="Thug 1"),
        lambda: party.alice.click(board, "Next turn"),
        lambda: party.bob.click(board, "Leave"),
        lambda: party.bob.click(board, "Join"),
        lambda: party.referee.click(board, "End"),
    ):
        await act()
        seen.append(board.text)
    for earlier in reversed(seen[:-1]):
        await undo_last(party)
        assert board.text == earlier
    undone = await undo_last(party)
    assert re.findall(r"(.+) · #\d+ Order .* = (\d+)", undone.text) == [
        ("Mara", "11"), ("Jo", "7"), ("Thug 1", "9"), ("Thug 2", "5")
    ]  # fmt: skip
    assert "taken back" in board.text
    assert "Army" not in (await party.referee.slash("month open")).text
    await party.referee.slash("fight", dice=two_dice(7, 7))


async def test_an_undo_is_refused_under_what_rests_on_it(party, board):
    referee = party.referee

    async def undo(words):
        listed = await referee.actor.autocomplete(party.channel, "referee undo", "change", words)
        return await referee.slash("referee undo", change=listed[-1]["value"], reason="a slip")

    for amount in ("1", "2"):
        await party.alice.slash("wound", amount=amount, character="Thug 1")
    assert "moved on since" in (await undo("wounding")).text
    assert "moved on since" in (await undo("start of the fight")).text
    await referee.click(board, "End")
    assert "fight is over" in (await undo("wounding")).text
    await referee.slash("fight", dice=two_dice(7, 7))
    assert "Another fight has begun" in (await undo("end of the fight")).text


async def test_a_fight_travels_in_an_export_and_goes_on(party, board):
    await party.alice.slash("wound", amount="3", character="Thug 1")
    await party.alice.click(board, "Next turn")
    file = ("a.json.gz", await (await party.referee.slash("campaign export")).file())
    elsewhere = party.guild.create_text_channel("elsewhere")
    await party.referee.slash("campaign import", file=file, channel=elsewhere)
    copy = await party.referee.slash("fight", channel=elsewhere)
    assert copy.text.endswith(board.text)
    assert title((await party.referee.click(copy, "Next turn")).card) == "Round 1 · Jo's turn"
    assert title(board) == "Round 1 · Thug 1's turn"


async def test_a_forgotten_member_is_gone_from_the_fight_which_goes_on(party, board):
    await party.alice.slash("wound", amount="3", character="Thug 1")
    await party.alice.click(await party.alice.slash("privacy forget"), "Forget me")
    assert (title(board), order(board)) == ("Round 1 · Thug 1's turn", ["Thug 1", "Jo", "Thug 2"])
    await party.referee.click(board, "End")
    assert not [line for line in await party.contents() if "Mara" in line]


async def test_the_board_of_a_deleted_campaign_says_so(party, board):
    await party.referee.click(await party.referee.slash("campaign delete"), "Delete for good")
    assert "campaign was deleted" in board.text


async def test_a_foes_last_wound_is_undone_by_their_name(party, board):
    for amount, foe in (("1", "Thug 1"), ("2", "Thug 1"), ("3", "Thug 2")):
        await party.alice.slash("wound", amount=amount, attribute="Str", character=foe)
    await party.alice.click(board, "Next turn")
    assert "a slip" in (await party.undo("thug 1")).text
    assert re.findall(r"Str \d/7", board.text) == ["Str 6/7", "Str 4/7"]
    await party.undo("Thug 1")
    assert "no wound to take back" in (await party.undo("Thug 1")).text


async def test_the_buttons_of_a_fight_that_is_over_do_nothing_to_the_next(party, board):
    old = list(board.buttons.values())
    await party.referee.click(board, "End")
    second = (await party.referee.slash("fight", foes="Thug x2", dice=two_dice(7, 7, 7, 7))).card
    for custom_id in old:
        assert "That fight is over" in (await party.referee.press(board, custom_id)).text
    assert (title(second), order(second)) == ("Round 1 · Mara's turn", ["Mara", "Jo", "Thug 1", "Thug 2"])


async def test_a_fight_that_everyone_has_left_can_be_joined_or_ended(party, board):
    await party.referee.pick(await party.referee.click(board, "Leave"), *order(board))
    assert "Nobody is in the fight" in (await party.referee.click(board, "Next turn")).text
    await party.bob.click(board, "Join")
    await party.bob.click(board, "Next turn")
    assert title(board) == "Round 2 · Jo's turn"
    await party.referee.click(board, "End")


async def test_a_hireling_is_not_put_in_but_can_join(party):
    await party.cara.bring("Porter")
    await party.referee.slash("referee assign", character="Porter", player=party.alice.actor, hireling=True)
    await party.alice.slash("character switch", character="Porter")
    board = (await party.referee.slash("fight", dice=two_dice(7, 6))).card
    await party.alice.click(board, "Join", dice=two_dice(5))
    assert order(board) == ["Mara", "Jo", "Porter"]
    await party.referee.slash("referee assign", character="Porter")
    assert "Porter · foe" in board.text


async def test_a_fight_goes_on_under_rules_changed_midway(party, board):
    await party.alice.slash("wound", amount="7", attribute="Str", character="Thug 1")
    await party.adopt('extends = "traveller"\n[wounds]\nattributes = ["Endurance"]\n[fight]\ndice = 1\nsides = 20')
    assert "Endurance -2" in (await party.alice.slash("wound", amount="2", character="Thug 1")).text
    assert order((await party.referee.slash("fight", foes="Boss", dice=[20])).card)[0] == "Boss"


async def test_a_full_board_of_long_names_is_text_and_fits(party):
    party.roll_freely()
    name = "**@everyone** _" + "W" * 45
    board = (await party.referee.slash("fight", foes=f"{name} x20")).card
    assert board.text.count("**@everyone** _W") >= 20
    assert not await board.files()


async def test_a_fight_outlives_the_referee_who_ran_it(party, board):
    await party.referee.click(await party.referee.slash("privacy forget"), "Forget me")
    await party.alice.click(board, "Next turn")
    assert "Thug 1" in (await party.alice.slash("wound", amount="1", character="Thug 1")).text


async def test_next_says_whose_turn_it_is_and_a_referee_can_nudge_them(party, board):
    own = await party.alice.slash("next")
    assert own.private
    assert "Nothing is waiting" not in own.text
    assert title(own.card) == "Round 1 · Mara's turn"
    awaited = await party.referee.slash("next")
    assert "alice · Mara\n- Their turn in the fight" in awaited.text
    assert f"<@{party.alice.id}>" in (await party.referee.click(awaited, "Nudge")).text

    board = (await party.alice.click(own, "Next turn")).card
    assert not board.private
    assert title(board) == "Round 1 · Thug 1's turn"
    awaited = await party.referee.slash("next")
    assert "Thug 1's turn" in awaited.text
    assert "waiting on" not in awaited.text
    await party.referee.click(board, "End")
    assert "Nothing is waiting for Mara" in (await party.alice.slash("next")).text


async def test_the_record_marks_each_new_round_however_it_came(party, board):
    for _ in range(3):
        await party.referee.click(board, "Next turn")
    assert "Round 2" not in (await party.bob.slash("history")).text
    await party.referee.pick(await party.referee.click(board, "Leave"), "Thug 2")
    assert "Round 2 begins" in (await party.bob.slash("history")).text
    for _ in range(3):
        await party.referee.click(board, "Next turn")
    assert "Round 3 begins" in (await undo_last(party)).text
    assert title(board) == "Round 2 · Jo's turn"


@pytest.mark.parametrize(("who", "buttons"), [("alice", []), ("referee", ["Omar dies"])])
async def test_only_a_referee_is_offered_the_death_of_a_hidden_foe(party, who, buttons):
    await party.keep_npc("traveller", "Omar")
    await party.referee.slash("fight", foes="Omar", dice=two_dice(7, 7, 7))
    hit = await getattr(party, who).slash("wound", amount="21", character="Omar")
    assert hit.text.startswith("Omar · dying")
    assert list(hit.card.buttons) == buttons


async def test_an_npc_is_found_whose_name_looks_like_scores_a_count_or_a_list(party):
    names = ["Agent 47", "Unit 704", "Two Toes", "Sam Jones, Jr."]
    for name in [*names, "Agent 47"]:
        await party.keep_npc("traveller", name)
    asked = await party.referee.refused("fight", foes="Agent 47")
    (agent, _) = re.findall("“(.*?)”", asked)
    assert "has 2 scores" in await party.referee.refused("fight", foes="Agent 48")
    foes = ", ".join([agent, *names[1:], "two Thugs"])
    board = await party.referee.slash("fight", foes=foes, dice=two_dice(12, 11, 10, 9, 8, 7, 6, 5))
    assert order(board) == ["Mara", "Jo", *names, "Thug 1", "Thug 2"]


async def test_the_board_follows_a_change_in_the_rules_for_wounds(table):
    await table.play("traveller")
    board = await table.referee.slash("fight", foes="Thug 777", dice=[3, 3])
    await table.referee.slash("wound", amount="2", attribute="Strength", character="Thug")
    await table.adopt('extends = "traveller"\n[wounds]\nattributes = ["Intelligence"]\nstates = []')
    assert "Int 7, Str 5/7" in board.text


async def test_a_command_that_needs_a_sheet_says_what_a_foe_is(table):
    await table.play("traveller")
    await table.referee.slash("fight", foes="Wolf", dice=[3, 4])
    for command, options in (("sheet", {}), ("referee edit", {"field": "Str", "value": "3", "reason": "Old"})):
        assert "Wolf is a foe" in await table.referee.refused(command, character="wolf", **options)
    assert "Wolf is a foe" in await table.referee.refused("reaction", character="Wolf")
    assert "no character" in await table.referee.refused("sheet", character="Bear")
