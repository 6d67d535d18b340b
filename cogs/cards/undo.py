"""What a referee's edit changed or an undo took back, and the question asked first where there could be doubt."""

from collections import Counter

from cogs.cards import rolls
from cogs.cards.card import Card, Colour, question
from cogs.cards.careers import story_cards
from cogs.cards.controls import Click, Style, button
from cogs.cards.history import entry_line
from cogs.cards.markup import bold, dotted, linked, small, struck
from cogs.cards.money import balance
from cogs.cards.regular_payments import revived_lines
from data.actions.referee import Edited
from data.actions.undo import Undone, UndoThis
from data.models import Entry
from data.scope.questions import Asked
from engine.campaign import fight
from engine.campaign.calendar import show_date
from engine.effects import ItemChange
from engine.words.grammar import counted, listing, plural


def undone_cards(undone: Undone) -> list[Card]:
    def draw(notes: list[Entry]) -> Card:
        card = rolls.note_card(notes[0])
        card.head = [dotted(bold("Undo"), listing(note.character_name for note in notes if note.character_name))]
        for_referees = any(note.secrecy for note in notes)
        voided = _voided_lines([entry for entry in undone.voided if for_referees or not entry.secrecy], notes)
        card.body[1:1] = [*voided, *(line for note in notes for line in _holdings(note)), *_made_up(undone.made_up)]
        if today := undone.today:
            card.body.insert(-1, f"The date is now {show_date(today.pack.calendar, today.time.date)}.")
        for note in notes:
            if items := undone.uncosted.get(note.character_id):
                card.body.insert(-1, f"The cost of {note.character_name}'s {listing(items)} is no longer known.")
        revived = (one for one in undone.revived if for_referees or not one.regular.is_secret)
        card.body[-1:-1] = revived_lines(undone.pack, revived)
        for regular in undone.finished:
            if for_referees or not regular.is_secret:
                card.body.insert(-1, f"{regular.payment.name} has made all of its payments, and is now over.")
        if undone.closed_months:
            card.body.insert(-1, _how_to_check_again(undone.closed_months))
        return card

    cards = rolls.public_and_whole(undone.notes, draw)
    if undone.progress and undone.progress.prompt:
        cards += story_cards(undone.progress)
    return cards


def _voided_lines(entries: list[Entry], notes: list[Entry]) -> list[str]:
    """A payment that several jumps made is told once. Each line says whose it is, unless the heading is enough."""
    holders = {note.character_id for note in notes if note.character_name}
    counts = Counter(
        (one.character_id, dotted(None if holders == {one.character_id} else _whose(one), entry_line(one)))
        for one in entries
    )
    return [small(struck(f"{line} · {times} times" if times > 1 else line)) for (_, line), times in counts.items()]


def _whose(entry: Entry) -> str | None:
    """A foe is no character, so a fight's entry holds their name as its text."""
    return entry.character_name or (entry.text if entry.result.kind == fight.KIND else None)


def _how_to_check_again(closed: range) -> str:
    if len(closed) == 1:
        return linked(f"Month {closed[0]} is closed. To have its check made again, use /month reopen.")
    return f"Months {closed[0]} to {closed[-1]} are closed. The check can be made again only if they are all reopened."


def _holdings(note: Entry) -> list[str]:
    """How an undo has left someone's gear and money."""
    name, lines = note.character_name, []
    moved = [effect for effect in note.result.effects if isinstance(effect, ItemChange)]
    if back := [counted(change.item, change.count) for change in moved if change.count > 0]:
        lines.append(f"{name} has {listing(back)} back.")
    if gone := [counted(change.item, -change.count) for change in moved if change.count < 0]:
        lines.append(f"{name} gives up {listing(gone)}.")
    if note.money:
        figure = balance(note.money.currency, note.money.balance)
        lines.append(f"{name} is now {figure}." if note.money.balance < 0 else f"{name}'s balance is now {figure}.")
    return lines


def edited_card(edited: Edited) -> Card:
    card = rolls.note_card(edited.entry)
    card.body[1:1] = _made_up(edited.made_up)
    return card


def _made_up(entries: list[Entry]) -> list[str]:
    """What someone who is back in play had missed."""
    return [dotted(f"Missed in month {entry.month}, and made up now", entry_line(entry)) for entry in entries]


def _doubt(undoing: UndoThis) -> list[str]:
    what = f"{undoing.what} ({undoing.name})" if undoing.name else undoing.what
    if undoing.averaged:
        items = listing(f"{averaged.holder}'s {averaged.item}" for averaged in undoing.averaged)
        later = undoing.averaged[0].gone_in
        return [
            f"Since {what}, some have gone at an average cost that counted it.",
            f"If you undo it now, the cost of {items} is forgotten, so selling the rest shows no profit.",
            small(f"To keep the cost, first undo {later.description} ({later.holder}, change {later.id})."),
        ]
    if latest := undoing.passed_over:
        return [
            f"This would take back {undoing.what}, and not the last thing that {latest.character_name} did:",
            entry_line(latest),
            small("The change option lists everything that can be undone."),
        ]
    return [
        f"The latest change on the undo list is {what}.",
        small("To undo another, give the command a character or a change."),
    ]


def undo_question(asked: Asked[UndoThis]) -> Card:
    undoing, confirm = asked.question, Click.UNDO.of(asked.campaign_id, asked.id)
    if not undoing.whole_career:
        return question("Undo that?", _doubt(undoing), button("Undo it", confirm, Style.DANGER))
    lines = [
        f"That was an automatic career of {plural(undoing.rolls, 'roll')}. All of it would be void, and it cannot be "
        "brought back.",
        linked("To change one thing, use /referee edit instead."),
    ]
    answer = button("Undo the whole career", confirm, Style.DANGER)
    return question(f"Undo {undoing.name}'s whole career?", lines, answer, colour=Colour.BAD)
