"""Which character is which: changes of the active one, and the questions asked before something is given up."""

from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, Style, button
from cogs.cards.markup import bold, linked
from data.actions.careers import Forfeit, NewOrRenamed
from data.actions.characters import Retiring
from data.scope.announcements import Switch
from data.scope.questions import Asked
from engine.words.keys import short_key


def switch_lines(switch: Switch) -> list[str]:
    before, active, playing = switch.before, switch.after.active, switch.after.playing
    has_the_month = playing == switch.after.main and before.playing == before.main
    uses = "Checks and the month" if has_the_month else "Checks and money"
    lines = []
    if active and (before.active is None or before.active.id != active.id):
        lines.append(f"{bold(active.name)} is now the active character.")
    if playing and before.playing and playing.id != before.playing.id:
        lines.append(f"{uses} now use {playing.name}, not {before.playing.name}.")
    elif playing and active and playing.id != active.id:
        lines.append(f"{uses} still use {playing.name}, who is in play.")
    return [" ".join([*lines, linked("/character switch changes that.")])]


def retire_card(retiring: Retiring) -> Card:
    stored, character = retiring.stored, retiring.stored.character
    verb = "Retire" if character.status == "in_play" else "Abandon"
    afterwards = f"{retiring.successor} would be active" if retiring.successor else "you would have no living character"
    lines = ["Only a referee can undo it."]
    if retiring.active:
        lines.insert(0, f"Your active character is {bold(retiring.active)}. Afterwards {afterwards}.")
    confirm = Click.RETIRE.of(stored.campaign_id, stored.id, stored.version)
    return question(f"{verb} {character.name}?", lines, button(f"{verb} {character.name}", confirm, Style.DANGER))


def new_or_renamed_card(asked: Asked[NewOrRenamed]) -> Card:
    unfinished, name = asked.question.unfinished, asked.question.name

    def answer(*, rename: bool) -> str:
        return Click.ENLIST_AS.of(asked.campaign_id, asked.id, rename)

    return question(
        f"Is {name} someone new?",
        [f"{unfinished} is still in the making. Nothing is rolled until you choose."],
        button(f"Start {name} as a new character", answer(rename=False), Style.PRIMARY),
        button(f"Rename {unfinished}", answer(rename=True)),
    )


def forfeit_card(forfeit: Forfeit) -> Card:
    stored, prompt, option = forfeit.progress.stored, forfeit.progress.prompt, forfeit.option
    assert prompt is not None
    confirm = Click.FORFEIT.of(stored.campaign_id, stored.id, prompt.stamp(stored.version), short_key(option.id))
    answer = button("Yes, give them up", confirm, Style.DANGER)
    return question("Give them up?", [option.warning], answer, colour=Colour.BAD)
