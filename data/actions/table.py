"""Play between the months: free dice, skill checks, reactions and requested checks."""

from data.models import EVERYONE, Entry, Request, Seat, Secrecy
from data.sql import characters, pending, record
from data.visit import Visit
from engine import checks
from engine.errors import Refusal
from engine.names import tidy
from engine.notation import Expression

LABEL_LIMIT = 200


def _log(visit: Visit, entries: list[Entry], secrecy: Secrecy) -> list[Entry]:
    """Record rolls, and return them as their roller may see them."""
    for entry in entries:
        entry.secrecy = secrecy
    visit.log(entries)
    return [entry.seen_by(visit.caller.user_id, visit.is_referee) for entry in entries] if secrecy else entries


def roll(visit: Visit, expression: Expression, label: str | None, secrecy: Secrecy) -> list[Entry]:
    text = None if label is None else tidy(label, "label", LABEL_LIMIT)
    character_id, name = characters.active_name(visit.db, visit.campaign.id, visit.caller.user_id)
    return _log(
        visit, [visit.entry(roll, character_id, name, text) for roll in expression.roll(visit.roll_die)], secrecy
    )


def _actor(visit: Visit, name: str | None = None) -> Seat:
    """The caller's character, or for a referee any that they name."""
    seat = visit.find(name) if visit.is_referee else visit.find_own(name)
    if not seat.character.active:
        raise Refusal(f"{seat.character.name} is {seat.character.status}. /enlist starts a new character.")
    return seat


def check(
    visit: Visit, skill: str, modifier: int, target: int | None, secrecy: Secrecy, name: str | None = None
) -> list[Entry]:
    seat = _actor(visit, name)
    return _check(visit, seat, checks.find_skill(visit.game, skill, seat.character), modifier, target, secrecy)


def _check(visit: Visit, seat: Seat, skill: str, modifier: int, target: int | None, secrecy: Secrecy) -> list[Entry]:
    throw = checks.skill_throw(visit.game, seat.character, skill, modifier, target)
    entry = visit.entry(checks.roll_check(throw, visit.roll_die), seat.id, seat.character.name)
    # Only what the party does opens services.
    entry.skill = skill if seat.user_id else None
    if secrecy and not seat.user_id:
        # That the assassin rolled at all is part of the secret.
        entry.character_id, entry.character_name, entry.text = None, None, seat.character.name
    return _log(visit, [entry], secrecy)


def reaction(visit: Visit, career: str | None, modifier: int, secrecy: Secrecy) -> list[Entry]:
    seat = visit.active()
    character = seat.character if seat and seat.character.active else None
    result = checks.reaction(visit.game, character, career, modifier, visit.roll_die)
    return _log(
        visit, [visit.entry(result, seat.id, character.name) if seat and character else visit.entry(result)], secrecy
    )


def skills(visit: Visit, typed: str) -> list[str]:
    seat = visit.active()
    return checks.skill_names(visit.game, seat.character if seat else None).suggest(typed)


def request(visit: Visit, skill: str, target: int | None, modifier: int) -> Request:
    visit.require_referee("request a check")
    party = [seat.character for seat in characters.party(visit.db, visit.campaign.id, only_active=True)]
    made = Request(0, visit.campaign.id, checks.find_skill(visit.game, skill, *party), target, modifier)
    pending.add_request(visit.db, made)
    return made


def answer_request(visit: Visit, request_id: int) -> Entry:
    campaign_id, user_id = visit.campaign.id, visit.caller.user_id
    asked = pending.request(visit.db, campaign_id, request_id)
    if asked is None:
        raise Refusal("That request is not in this campaign. Use /check instead.")
    number = pending.answer_number(visit.db, request_id, user_id)
    if number and (earlier := record.by_number(visit.db, campaign_id, number, EVERYONE)):
        result = f"#{number}, a total of {earlier.roll.total}: {earlier.roll.outcome}"
        raise Refusal(f"You have already made this check ({result}). Each player gets one roll.")
    entry = _check(visit, _actor(visit), asked.skill, asked.modifier, asked.target, Secrecy.PUBLIC)[0]
    pending.add_answer(visit.db, request_id, user_id, entry.roll.number)
    return entry
