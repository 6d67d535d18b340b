"""The campaign at a glance: the date, the party and the log."""

from cogs.cards import marks
from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, Style, button, rows
from cogs.cards.markup import bold, dotted, heading, hint, linked, member, signed, small
from cogs.cards.money import balance, when
from cogs.cards.rolls import note_card
from data.actions.months import MOST_DOWNTIME
from data.actions.table import Assigned, Party, Today, WouldShow
from data.models import Entry, StoredCharacter
from data.scope.questions import Asked
from engine.campaign import checks
from engine.campaign.calendar import DAYS_A_MONTH, show_date
from engine.campaign.levels import best_first
from engine.core.pack import Pack
from engine.dice.throws import percent
from engine.text import sheet
from engine.words.grammar import plural

BEST_SKILLS = 4


def _month(today: Today) -> str:
    if today.months_due:
        return f"{plural(today.months_due, 'month')} due"
    return f"Month {today.month}, day {today.days_gone + 1} of {DAYS_A_MONTH}"


def time_card(today: Today) -> Card:
    card = Card([heading(f"{marks.TIME} {show_date(today.pack.calendar, today.date).capitalize()}")])
    if change := today.change:
        card.body.append(dotted(f"{change.roll.label}: {bold(change.roll.outcome)}", change.text))
    if not today.months_due:
        card.body.append(small(_month(today)))
        return card
    card.colour = Colour.MONTH
    card.foot.append(bold(f"{plural(today.months_due, 'month')} {'is' if today.months_due == 1 else 'are'} due."))
    if today.month_is_open:
        offer = button(f"Close month {today.month} (referee)", Click.TIME_CLOSE.of(today.campaign_id, today.month))
        card.foot.append(small(f"Month {today.month} is open, and has to be closed first."))
    else:
        count = min(today.months_due, MOST_DOWNTIME)
        run = Click.DOWNTIME.of(today.campaign_id, count, today.stamp)
        offer = button(f"Run {plural(count, 'month')} (referee)", run, Style.PRIMARY)
        card.foot.append(hint("That rolls for everyone and pays what is due. /month open lets the players roll."))
    card.controls = rows(offer)
    return card


def log_card(pack: Pack, entry: Entry) -> Card:
    by = dotted(when(pack, entry), member(entry.user_id or 0), "for the referees" if entry.secrecy else "in the log")
    return Card([], [f"{marks.LOG} {entry.text}", small(by)], private=bool(entry.secrecy))


def party_card(party: Party) -> Card:
    pack = party.game.pack
    date = dotted(show_date(pack.calendar, party.today.date), _month(party.today))
    if party.wanted:
        card = Card([heading(f"Who is best at {party.wanted.name}?")], _ranking(party))
    else:
        card = Card([heading("The party"), date])
        for purse in party.purses:
            card.body.append(
                dotted(f"{marks.MONEY} {bold(purse.holder.name)}", balance(pack.currency, purse.holder.cash))
            )
            gear = sheet.possessions(party.game, purse.holder)
            card.body += [small(", ".join(gear))] if gear else []
        card.body += [line for stored in party.members for line in _member_lines(party, stored)]
    if not party.members:
        card.body.append(linked("Nobody is in play yet. /enlist makes a character."))
    if party.left_out:
        card.foot.append(hint(f"And {party.left_out:,} more, in /character list."))
    return card


def _member_lines(party: Party, stored: StoredCharacter) -> list[str]:
    character, game = stored.character, party.game
    best = best_first(character.skills.items())[:BEST_SKILLS]
    hurt = sheet.wound_words(game, character)
    wounds = [f"{marks.WOUND} {hurt}"] if hurt else []
    skills = ", ".join(f"{skill}-{level}" for skill, level in best) or "No skills"
    return [dotted(bold(character.name), balance(game.pack.currency, character.cash)), *wounds, small(skills)]


def _ranking(party: Party) -> list[str]:
    assert party.wanted is not None
    throws = [
        (checks.best_throw(party.game, stored.character, party.wanted), stored.character.name)
        for stored in party.members
    ]
    throws.sort(key=lambda pair: -pair[0].chance)
    return [
        dotted(bold(name), f"{percent(throw.chance)} at {throw.goal}", ", ".join(map(str, throw.modifiers)))
        for throw, name in throws
    ]


def would_show_card(asked: Asked[WouldShow]) -> Card:
    name = asked.question.name
    lines = [
        f"The players cannot see {name} yet. Handing them over shows everyone their sheet and their past on the record "
        f"({asked.question.entries:,} of its entries), notes included. An undo cannot hide it again.",
        small("Secret and blind rolls stay secret."),
    ]
    return question(
        f"Show {name}?", lines, button("Show and hand over", Click.ASSIGN.of(asked.campaign_id, asked.id), Style.DANGER)
    )


def assigned_card(assigned: Assigned) -> Card:
    card, user_id = note_card(assigned.entry), assigned.user_id
    card.body[0] = f"To {signed(user_id)}" if user_id else "To the referees, as a non-player character"
    card.body += [hint("/character switch makes them the one that your commands act on.")] if user_id else []
    return card


def away_card(user_id: int, away: bool) -> Card:
    if not away:
        return Card([], [f"{signed(user_id)} is back, and the month waits for them."], colour=Colour.QUIET)
    rest = hint("/month roll still rolls for them. Making a monthly check brings them back.")
    return Card([], [f"{signed(user_id)} is away, and the month will not wait for them.", rest], colour=Colour.QUIET)
