"""A referee's changes to a sheet, from a field's name and a value as typed."""

import re
from collections.abc import Callable
from functools import partial
from typing import get_args

from engine.campaign import holdings
from engine.campaign.sums import read_amount
from engine.core import portraits
from engine.core.character import Character, Holder, Lot, Purse, Status
from engine.core.game import Game
from engine.core.pack import DIGITS, Pack
from engine.core.validation import MAX_ENTRIES, TEXT_LIMIT, can_continue, check_holdings, check_sheet, within
from engine.effects import Died
from engine.errors import Refusal
from engine.words.matching import Names, fold, identity
from engine.words.typed import plain, tidy

Edit = Callable[[Game[Pack], Character, str], tuple[object, object]]
"""Changes the character, and returns the old value and the new."""

_NUMBER = re.compile(r"[-+]?\s*\d{1,15}")
_SIGNED = re.compile(r"\D*[-+]")
_PREFIXED = re.compile(r"\s*(skill|item)\s*:(.+)", re.IGNORECASE | re.DOTALL)
_REMOVE = ("none", "remove", "delete")


def edit(game: Game[Pack], character: Character, field: str, value: str) -> tuple[Character, str]:
    """The changed character, and the change in words."""
    changed = character.copy()
    if prefixed := _PREFIXED.fullmatch(field):
        name = tidy(prefixed[2])
        is_skill = prefixed[1].lower() == "skill"
        known = [*character.skills, *game.pack.all_skills] if is_skill else character.possessions
        name = game.pack.names("field", known).same(name) or name
        apply: Edit = partial(_skill if is_skill else _possession, name)
    else:
        try:
            name = fields(game, character).find(field)
        except Refusal as unknown:
            raise Refusal(
                f"{unknown} To add something new, write the field as “skill: Name” or “item: Name”."
            ) from None
        if name in character.possessions and name not in character.skills:
            holdings.held_item(game.pack, character, field)
        apply = _edits(game, character)[name]
    old, new = apply(game, changed, plain(value).strip())
    if changed == character:
        refusal = f"{name} is already {_shown(new)}, so nothing was changed."
        if not prefixed and f"item: {name}" in _edits(game, character):
            refusal += f" For the possession of that name, write the field as “item: {name}”."
        raise Refusal(refusal)
    if changed.attributes.keys() >= game.pack.attributes.keys():
        # A sheet from before a change of attributes is whole again once it has the new ones.
        changed.attributes = {name: changed.attributes[name] for name in game.pack.attributes}
        changed.wounds = {name: lost for name, lost in changed.wounds.items() if name in changed.attributes}
    check_sheet(game, changed)
    if not can_continue(game, changed):
        raise Refusal(f"That would leave {character.name} unable to go on. Use /referee undo, or set the status first.")
    label = name if changed.skills == character.skills else f"{name} skill"
    return changed, _in_words(label, old, new)


def purse_fields(purse: Purse) -> Names[str]:
    items = (f"item: {item}" if item in ("Note", "Cash") else item for item in purse.possessions)
    return Names.of("field of a purse", ["Note", "Cash", *items], {"Money": "Cash", "Credits": "Cash"})


def edit_purse(game: Game[Pack], purse: Purse, field: str, value: str) -> tuple[Purse, str]:
    """The changed purse, and the change in words."""
    changed, value = purse.copy(), plain(value).strip()
    prefixed = _PREFIXED.fullmatch(field)
    if prefixed and prefixed[1].lower() == "item":
        name = holdings.spelt_item(game.pack, purse, prefixed[2])
        old, new = _possession(name, game, changed, value)
    elif (name := purse_fields(purse).find(field)) == "Cash":
        old, new = _cash(game, changed, value)
    elif name == "Note":
        old, new = _purse_note(game, changed, value)
    else:
        old, new = _possession(holdings.held_item(game.pack, purse, field), game, changed, value)
    if changed == purse:
        raise Refusal(f"{name} is already {_shown(new)}, so nothing was changed.")
    check_holdings(changed)
    within("The number of notes and of items", max(len(changed.notes), len(changed.possessions)), 0, MAX_ENTRIES)
    return changed, _in_words(name, old, new)


def _in_words(field: str, old: object, new: object) -> str:
    if field == "Note" and None in (old, new):
        return f"Note added: {new}" if old is None else f"Note removed: {old}"
    return f"{field}: {_shown(old)} → {_shown(new)}"


def _shown(value: object) -> str:
    if value in (None, ""):
        return "none"
    return f"{value:,}" if isinstance(value, int) else str(value)


def fields(game: Game[Pack], character: Character) -> Names[str]:
    aliases = {"Money": "Cash", "Credits": "Cash", "Years": "Terms", "Title": "Rank title"}
    return Names.of("field", _edits(game, character), aliases | game.pack.alias_of)


def _edits(game: Game[Pack], character: Character) -> dict[str, Edit]:
    edits: dict[str, Edit] = {name: partial(_attribute, name) for name in game.pack.attributes}
    edits |= {name: partial(_skill, name) for name in character.skills if name not in edits}
    edits |= {"Name": _name, "Career": _career, "Terms": _terms, "Rank": _rank, "Rank title": _rank_title}
    edits |= {"Status": _status, "Note": _note, "Portrait": _portrait}
    edits |= {"Age": _age, "Cash": _cash, "Pension": _pension}
    for name in character.possessions:
        edits[f"item: {name}" if name in game.pack.all_skills or name in edits else name] = partial(_possession, name)
    return edits | {name: partial(_skill, name) for name in game.pack.all_skills if name not in edits}


def _number(value: str, old: int) -> int:
    """A new figure, or with a sign a change to the old one."""
    if not _NUMBER.fullmatch(value):
        raise Refusal("The value must be a whole number such as 2, or a change such as +1 or -1.")
    return _set_or_changed(value, old, int(value.replace(" ", "")))


def _sum(game: Game[Pack], value: str, old: int) -> int:
    amount = read_amount(value, game.pack.currency, balance=old, least=None)
    if amount.dice:
        raise Refusal("An edit rolls no dice. /money add and /money spend take a sum with dice in it.")
    return _set_or_changed(value, old, amount.most)


def _set_or_changed(value: str, old: int, figure: int) -> int:
    return old + figure if _SIGNED.match(value) else figure


def _age(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, character.age = character.age, _number(value, character.age)
    return old, character.age


def _cash(game: Game[Pack], holder: Holder, value: str) -> tuple[object, object]:
    old, holder.cash = holder.cash, _sum(game, value, holder.cash)
    return old, holder.cash


def _pension(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old = character.pension
    character.pension = _sum(game, value, old)
    return old, character.pension


def _attribute(name: str, game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old = character.attributes.get(name)
    is_digit = game.pack.hex_profile and len(value) == 1 and value.upper() in DIGITS
    new = DIGITS.index(value.upper()) if is_digit else _number(value, old or 0)
    character.attributes[name] = within(name, new, 1, game.pack.attributes[name].max)
    return old, new


def _skill(name: str, game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old = character.skills.get(name)
    if fold(value) in _REMOVE:
        character.skills.pop(name, None)
    else:
        character.skills[name] = within(name, _number(value, old or 0), 0, game.pack.skill_cap)
    return old, character.skills.get(name)


def _possession(name: str, game: Game[Pack], holder: Holder, value: str) -> tuple[object, object]:
    """A number is how many. Other text is the remark beside it, or with a leading + an addition to the remark."""
    old = holder.possessions.get(name, 0)
    if fold(value) in _REMOVE or _NUMBER.fullmatch(value):
        holder.possessions[name] = new = 0 if fold(value) in _REMOVE else _number(value, old)
        if new == 0:
            del holder.possessions[name]
            holder.remarks.pop(name, None)
        holdings.move_lot(holder, name, Lot())
        return old, new
    remark = holder.remarks.get(name, "")
    text = tidy(value.removeprefix("+"), "value", TEXT_LIMIT)
    holder.possessions[name] = old or 1
    holder.remarks[name] = f"{remark}, {text}" if remark and value.startswith("+") else text
    return remark, holder.remarks[name]


def _name(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, character.name = character.name, tidy(value)
    return old, character.name


def _portrait(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, character.portrait = character.portrait, portraits.read_address(value)
    return old, character.portrait


def _career(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, new = character.career, game.pack.career_names.find(value)
    if character.status == "in_career":
        raise Refusal(f"{character.name} is still in the making. Use /referee undo to go back to the choice of career.")
    character.career = new
    character.served[new] = character.served.pop(old or "", character.terms)
    if rank := min(character.ranks.pop(old or "", 0), game.pack.careers[new].top_rank):
        character.ranks[new] = rank
    character.rank_title = game.pack.careers[new].title(character.rank)
    return old, new


def _terms(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, character.terms = character.terms, _number(value, character.terms)
    if character.career:
        character.served[character.career] = character.served.get(character.career, 0) + character.terms - old
    return old, character.terms


def _rank(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    if character.career is None:
        raise Refusal(f"{character.name} has no career to hold a rank in. Set the career first.")
    old, career = character.rank, game.pack.careers.get(character.career)
    titles = {career.title(rank): rank for rank in range(1, 13) if career and career.title(rank)}
    new = Names("rank", titles).find(value) if titles and not _NUMBER.fullmatch(value) else _number(value, old)
    if career and new != old:
        if not career.top_rank and new:
            raise Refusal(f"There are no ranks in {character.career}.")
        within(f"A rank in {character.career}", new, 0, career.top_rank)
    character.ranks[character.career] = new
    if not new:
        del character.ranks[character.career]
    character.rank_title = game.procedure.rank_title(game, character, character.career)
    return old, new


def _rank_title(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    old, character.rank_title = character.rank_title, "" if fold(value) in _REMOVE else tidy(value, "title")
    return old, character.rank_title


def _status(game: Game[Pack], character: Character, value: str) -> tuple[object, object]:
    statuses: dict[str, Status] = {name.replace("_", " "): name for name in get_args(Status) if name != "in_career"}
    old, new = character.status.replace("_", " "), Names("status", statuses, {"alive": "in play"}).find(value)
    if new != character.status:
        character.life = [event for event in character.life if not isinstance(event, Died)]
        if new == "in_play":
            character.status, character.agenda, character.shelved = new, list(character.shelved), ()
        else:
            character.leave(new)
    return old, character.status.replace("_", " ")


def _note(game: Game[Pack], holder: Holder, value: str) -> tuple[object, object]:
    """Adds a note. With a leading minus, removes the one that starts with the text."""
    text = tidy(value.removeprefix("-"), "note", TEXT_LIMIT)
    if not value.startswith("-"):
        holder.notes.append(text)
        return None, text
    matching = [note for note in dict.fromkeys(holder.notes) if fold(note).startswith(fold(text))]
    if len(matching) != 1:
        raise Refusal(f"{len(matching)} notes start like that. After the minus, type the start of exactly one.")
    holder.notes.remove(matching[0])
    return matching[0], None


def _purse_note(game: Game[Pack], purse: Purse, value: str) -> tuple[object, object]:
    """A note such as "Fuel: 20 tons" takes the place of an earlier one on that subject."""
    old, new = _note(game, purse, value)
    if old is None:
        subject = identity(purse.notes[-1].partition(":")[0])
        for place, earlier in enumerate(purse.notes[:-1]):
            if earlier == new or (":" in earlier and ":" in value and identity(earlier.partition(":")[0]) == subject):
                purse.notes[place] = purse.notes[-1]
                del purse.notes[-1]
                return earlier, new
    return old, new
