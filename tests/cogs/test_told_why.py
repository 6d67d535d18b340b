"""What a player did not ask for, or would not see, is said."""

import pytest


@pytest.mark.parametrize(("verdict", "is_pinged"), [("Reject", True), ("Approve", False)])
async def test_a_player_is_pinged_when_their_import_is_turned_down(table, verdict, is_pinged):
    await table.play("traveller")
    preview = await table.alice.slash("character import", file=("ilse.json", table.sheet_file("traveller", "Ilse")))
    await table.referee.click(await table.alice.click(preview, "Save"), verdict)
    pings = [message.text for message in table.seen_by(table.alice) if message.handle.content]
    assert (f"<@{table.alice.id}>\nA referee turned down your import of Ilse." in pings) == is_pinged


@pytest.mark.parametrize(
    ("ruleset", "terms", "is_said"), [("citizens", 0, True), ("citizens", 1, False), ("roadworld", 0, False)]
)
async def test_auto_play_says_why_it_served_a_term_when_asked_for_none(table, ruleset, terms, is_said):
    await table.play(ruleset)
    table.dice.fallback = lambda sides: min(sides, 5)
    life = await table.alice.slash("character auto", terms=terms)
    assert ("Nobody leaves a career here before the end of their first term" in life.text) == is_said


async def test_a_halved_roll_is_halved_before_its_base_is_added(table):
    await table.play("roadworld")
    table.dice.fallback = lambda sides: min(sides, 63)
    card = await table.alice.slash("character new")
    assert "81\n (63 halved +50 base)" in card.text
