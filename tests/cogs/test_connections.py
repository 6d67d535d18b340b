"""Session zero: whose card is whose, and the pasts that characters share."""

import gzip
import io

import pytest
from pypdf import PdfReader

from engine.simulate import autoplay

FIRE = "Jo pulled Kit out of a fire"
SKILL_RULE = 'extends = "professions"\nconnection_skills = 1\nconnection_skill_cap = 2'


@pytest.fixture
async def party(table):
    await table.alice.bring("Kit", skills={"Pilot": 2, "Law": 1})
    await table.bob.bring("Jo")
    await table.cara.bring("Mo")
    return table


async def connect(proposer, answerer, to, **how):
    return await answerer.click(await proposer.slash("character connect", to=to, **how), "Accept")


async def connected(member, character=None):
    return [(found["name"], found["how"]) for found in (await member.sheet(character))["connections"]]


async def file_of(member, form):
    return await (await member.slash("sheet", format=form)).file()


async def test_both_sheets_tell_an_accepted_connection_in_every_form(party):
    proposal = await party.alice.slash("character connect", to="jo", how=FIRE)
    assert not proposal.private
    assert f"<@{party.bob.id}>" in proposal.messages[-1].markdown
    assert await connected(party.alice) == await connected(party.bob) == []
    await party.restart()
    await party.bob.click(proposal, "Accept")
    assert (await connected(party.alice), await connected(party.bob)) == ([("Jo", FIRE)], [("Kit", FIRE)])
    assert (await party.alice.sheet())["skills"] == {"Pilot": 2, "Law": 1}
    await party.alice.slash("character rename", name="Kat")
    assert f"Connected\nKat shares a past with Jo: {FIRE}." in proposal.messages[0].text
    told = f"Jo shares a past with Kat: {FIRE}."
    assert told in (await party.bob.slash("sheet")).text
    assert told in (await file_of(party.bob, "text")).decode()
    assert told in PdfReader(io.BytesIO(await file_of(party.bob, "pdf"))).pages[0].extract_text()
    assert "Connected to Kat" in (await party.cara.slash("history", character="Jo")).text


async def test_only_the_others_player_accepts_and_only_once(party):
    proposal, second = [await party.alice.slash("character connect", to="Jo") for _ in range(2)]
    accept = proposal.card.buttons["Accept"]
    for member in (party.alice, party.cara, party.referee):
        assert "Only Jo's player" in (await member.click(proposal, "Accept")).text
    assert "Only Jo's player" in (await party.cara.click(proposal, "Decline")).text
    card = proposal.card
    await party.bob.click(proposal, "Accept")
    assert "answered or out of date" in (await party.bob.press(card, accept)).text
    assert "connected already" in (await party.bob.click(second, "Accept")).text
    assert "connected already" in await party.bob.refused("character connect", to="Kit")
    assert await connected(party.bob) == [("Kit", None)]


async def test_a_proposal_waits_in_next_until_it_is_settled(party):
    await party.alice.slash("character connect", to="Jo", how=FIRE)
    await party.alice.slash("character connect", to="Jo", how="said twice")
    assert "share a past" not in (await party.cara.slash("next")).text
    waiting = await party.bob.slash("next")
    assert "Does Jo share a past with Kit?" in waiting.text
    await party.bob.click(await party.bob.click(waiting, "Answer Kit"), "Accept")
    assert "share a past" not in (await party.bob.slash("next")).text


async def test_a_proposal_falls_when_its_character_changes_hands(party):
    proposal = await party.alice.slash("character connect", to="Jo")
    asked = await party.referee.slash("referee assign", character="Kit", player=party.cara.actor)
    if asked.private and asked.card.buttons:
        await party.referee.click(asked, next(iter(asked.card.buttons)))
    assert "changed hands" in (await party.bob.click(proposal, "Accept")).text


async def test_a_shared_career_is_told_only_while_both_sheets_have_it(table):
    await table.alice.bring("Kit", career="Army", terms=1)
    await table.bob.bring("Jo", career="Army", terms=1)
    await connect(table.alice, table.bob, "Jo")
    assert "Kit knows Jo from their time in the Army." in (await table.alice.slash("sheet")).text
    await table.edit("Jo", "Career", "Navy")
    assert "Kit shares a past with Jo." in (await table.alice.slash("sheet")).text


async def test_a_sheet_holds_ten_connections(party):
    for number in range(11):
        await party.bob.bring(f"Extra {number}")
    for number in range(10):
        await connect(party.alice, party.bob, f"Extra {number}", how="x" * 200)
    assert "has 10 connections" in await party.alice.refused("character connect", to="Extra 10")
    assert "Extra 9" in (await party.alice.slash("sheet")).text


@pytest.mark.parametrize("who", ["alice", "bob"])
async def test_either_side_can_drop_a_proposal(party, who):
    dropped = await getattr(party, who).click(await party.alice.slash("character connect", to="Jo"), "Decline")
    assert "is dropped" in dropped.text
    assert await connected(party.bob) == []


async def test_oneself_the_dead_and_the_hidden_are_refused(party):
    waiting = await party.alice.slash("character connect", to="Mo")
    await party.edit("Mo", "Status", "dead")
    await party.referee.bring("Boss")
    sheet = party.sheet_file("professions", "Omar")
    await party.referee.click(await party.referee.slash("character import", file=("a.json", sheet)), "Keep as an NPC")
    assert "with themselves" in await party.alice.refused("character connect", to="Kit")
    assert "Mo is dead" in await party.alice.refused("character connect", to="Mo")
    assert "Mo is dead" in await party.cara.refused("character connect", to="Kit")
    assert "Mo is dead" in (await party.cara.click(waiting, "Accept")).text
    assert "no character called" in await party.alice.refused("character connect", to="Omar")
    assert "not been shown" in await party.referee.refused("character connect", to="Omar")
    assert "limit is 200" in await party.alice.refused("character connect", to="Jo", how="x" * 201)
    assert await party.alice.suggestions("character connect", "to", "o") == ["Boss", "Jo"]


async def test_a_referee_answers_for_an_npc_who_gives_no_skill(party):
    await party.adopt(SKILL_RULE)
    party.roll_freely()
    shown = await party.referee.slash("npc", career="Army", terms=1)
    await party.referee.click(shown, "Post")
    await party.referee.click(shown, "Keep as an NPC")
    proposal = await party.alice.slash("character connect", to=shown.text.splitlines()[0])
    assert "Only a referee" in (await party.alice.click(proposal, "Accept")).text
    assert not (await party.referee.click(proposal, "Accept")).card.menus
    assert len(await connected(party.alice)) == 1


@pytest.mark.parametrize("side", ["Kit", "Jo"])
async def test_a_connection_is_undone_from_either_side(party, side):
    card = (await connect(party.alice, party.bob, "Jo", how=FIRE)).card
    assert f"Connected\nKit shares a past with Jo: {FIRE}." in card.text
    assert "Took back a connection" in (await party.undo(side)).text
    assert card.text == "This connection no longer stands."
    assert await connected(party.alice) == await connected(party.bob) == []
    await connect(party.bob, party.alice, "Kit")
    assert await connected(party.alice) == [("Jo", None)]


async def test_a_house_rule_gives_each_a_skill_for_their_first_connection(party):
    await party.adopt(SKILL_RULE)
    _, kits, jos = (await connect(party.alice, party.bob, "Jo")).messages
    assert "Law" in kits.options
    assert "Pilot" not in kits.options
    assert "not your character" in (await party.bob.pick(kits, "Law")).text
    await party.alice.pick(kits, "Law")
    await party.bob.pick(jos, "Pilot")
    assert ((await party.alice.sheet())["skills"]["Law"], (await party.bob.sheet())["skills"]) == (2, {"Pilot": 1})
    _, mos = (await connect(party.alice, party.cara, "Mo")).messages
    assert mos.text.startswith("Mo")
    await party.undo("Mo")
    await party.undo("Kit")
    assert "later change" in (await party.undo("Kit")).text
    await party.undo("Jo")
    await party.undo("Kit")
    sheet = await party.alice.sheet()
    assert (sheet["skills"]["Law"], sheet["connections"], sheet["agenda"], sheet["connection_skills"]) == (1, [], [], 0)


async def test_a_skill_for_a_connection_does_not_lose_a_careers_place(party):
    await party.adopt(SKILL_RULE)
    party.roll_freely()
    dana = party.join("dana")
    await dana.slash("character new", name="Di")
    before = (await dana.sheet())["agenda"]
    await connect(dana, party.bob, "Jo")
    await dana.slash("next", choice="Pilot")
    sheet = await dana.sheet()
    assert (sheet["agenda"], sheet["skills"]) == (before, {"Pilot": 1})


async def test_connections_travel_in_an_export_and_as_a_note_in_a_characters_file(party):
    await connect(party.alice, party.bob, "Jo", how=FIRE)
    export = await (await party.referee.slash("campaign export")).file()
    file = await file_of(party.alice, "json")
    elsewhere = party.another_server()
    await elsewhere.referee.slash("campaign import", file=("c.json.gz", export))
    assert await connected(elsewhere.referee, "Kit") == [("Jo", FIRE)]
    preview = await elsewhere.cara.slash("character import", file=("kit.json", file))
    assert f"Kit shares a past with Jo: {FIRE}" in preview.text


@pytest.mark.parametrize(("who", "name"), [("alice", "Kit"), ("bob", "Jo")])
async def test_forgetting_either_player_leaves_no_trace_of_the_connection(party, who, name):
    member = getattr(party, who)
    await connect(party.alice, party.bob, "Jo", how=FIRE)
    await party.cara.slash("character connect", to=name, how=f"{name} burnt the toast")
    assert FIRE in (await (await member.slash("privacy export")).file()).decode()
    asked = await member.slash("privacy forget")
    await member.click(asked, next(iter(asked.card.buttons)))
    stored = "\n".join(await party.contents())
    exported = gzip.decompress(await (await party.referee.slash("campaign export")).file()).decode()
    assert not [word for word in (FIRE, "toast", f'"{name}"', str(member.id)) if word in stored + exported]
    assert "Connected to someone" in (await party.cara.slash("history")).text


async def test_four_players_go_from_enlisting_to_a_connected_party(table):
    players = {"alice": table.alice, "bob": table.bob, "cara": table.cara, "dana": table.join("dana")}
    await table.adopt('extends = "professions"\ncareers.Army.enlist.target = 2\ncareers.Navy.enlist.target = 2')
    table.roll_freely(4)
    names, ends = {}, {}
    for (player, member), career in zip(players.items(), ("Army", "Navy", "Army", "Army"), strict=True):
        card = await member.slash("enlist", career=career)
        assert player in card.card.text.splitlines()[1]
        names[player] = (await member.sheet())["name"]
    for player, member in players.items():
        ends[player] = await member.slash("character auto", terms=1)
        assert player in ends[player].card.text.splitlines()[1]
    assert [label for label in ends["bob"].card.buttons if "Connect" in label] == []
    assert f"{names['cara']} and {names['dana']} also served in the Army at the same age" in ends["alice"].text
    assert "not your character" in (await table.bob.click(ends["alice"], f"Connect with {names['cara']}")).text
    await table.cara.click(await table.alice.click(ends["alice"], f"Connect with {names['cara']}"), "Accept")
    await table.alice.click(await players["dana"].click(ends["alice"], f"Connect with {names['dana']}"), "Accept")
    await connect(table.bob, table.cara, names["cara"], how="Rivals at school")
    told = (await table.cara.slash("sheet")).text
    assert f"knows {names['alice']} from their time in the Army." in told
    assert f"shares a past with {names['bob']}: Rivals at school." in told


async def test_a_comrade_who_is_connected_already_is_not_offered(table):
    await table.adopt('extends = "professions"\ncareers.Army.enlist.target = 2')
    table.roll_freely(4)
    for member, name in ((table.alice, "Kit"), (table.bob, "Jo"), (table.cara, "Mo")):
        await member.slash("enlist", career="Army", name=name)
    await connect(table.alice, table.bob, "Jo")
    ends = [await member.slash("character auto", terms=1) for member in (table.cara, table.bob, table.alice)]
    assert [label for label in ends[-1].card.buttons if "Connect" in label] == ["Connect with Mo"]


async def test_an_invented_name_is_never_one_that_the_campaign_has(table, monkeypatch):
    monkeypatch.setattr(autoplay, "FIRST_NAMES", ["Ada", "Bao"])
    monkeypatch.setattr(autoplay, "LAST_NAMES", ["Rook", "Voss"])
    table.roll_freely()
    names = []
    for _ in range(7):
        await table.alice.slash("character new")
        names.append((await table.alice.sheet())["name"])
    assert len(set(names)) == 7
    assert (await table.referee.slash("npc")).text.splitlines()[0] not in names


async def test_someone_whose_import_waits_is_told_so(table):
    assert "no character" in await table.alice.refused("sheet")
    preview = await table.alice.slash("character import", file=("a.json", table.sheet_file("professions", "Kit")))
    await table.alice.click(preview, "Save")
    assert "waiting for a referee" in await table.alice.refused("sheet")
    assert "no character" in await table.bob.refused("sheet")


async def test_a_player_who_proposes_one_is_no_longer_away(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    await table.referee.slash("referee away", player=table.alice.actor)
    board = (await table.referee.slash("month open", services="none")).card
    assert "Away: Mara" in board.text
    await table.alice.slash("character connect", to="Jo")
    assert "Yet to roll: Mara and Jo" in board.text
