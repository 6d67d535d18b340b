"""Checks that a referee asks of the party."""

import re
from collections.abc import Iterable

from msgspec import Struct, structs

from data.actions import rolls
from data.actions.rolls import Attempt, CheckResult
from data.models import Entry, Listed, Request, RequestTerms, StoredCharacter, Subject
from data.scope import lookup, party, saving
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters, privacy, record, requests
from engine.campaign import checks
from engine.campaign.checks import Check, Edge
from engine.dice.rolls import Modifier
from engine.errors import Refusal
from engine.words.grammar import shorten
from engine.words.matching import fold
from engine.words.typed import tidy_label

MOST_ASKED = 100
"""Of a request to everyone, how many it lists and pings. Anyone may still answer it."""
_MENTION = re.compile(r"<@!?(\d{1,19})>")


class RequestState(Struct):
    request: Request
    goal: str
    """Which way the throw goes, in words."""
    answers: list[Entry]
    awaited: list[Listed]
    """Those asked who have yet to answer."""
    excused: list[Listed]
    """Those asked who left play, or lost their player, without answering."""
    passed_over: list[Listed]
    """Those asked who were handed to a player who has had their one roll."""


# Asking


def make(tx: CampaignTransaction, typed: Check, who: str | None, reason: str | None) -> tuple[RequestState, list[int]]:
    """Returns the players to ping as well."""
    tx.require_referee("request a check")
    asked = _everyone(tx) if who is None else _named(tx, who)
    check = checks.as_meant(tx.game, typed, *(stored.character for stored in asked))
    terms = RequestTerms(check, reason=tidy_label(reason, "reason"))
    if who is not None:
        terms.who = [stored.id for stored in asked]
    request = Request(0, tx.campaign.id, terms)
    requests.add(tx.db, request, tx.caller.user_id)
    requests.await_answers(tx.db, request, (stored.id for stored in asked))
    saving.note(tx, "referee", "Requested", request.name, reason=terms.reason)
    absent = {tx.caller.user_id}
    if who is None:
        absent.update(tx.campaign.state.away)
    players = dict.fromkeys(stored.user_id for stored in asked if stored.user_id and stored.user_id not in absent)
    return _state(tx, request), list(players)


def _everyone(tx: CampaignTransaction) -> list[StoredCharacter]:
    """The party, with one character for each player: the one that they used last."""
    members = characters.these(tx.db, [listed.id for listed in party.members(tx)[:MOST_ASKED]])
    return list({stored.user_id: stored for stored in sorted(members, key=lambda stored: stored.used)}.values())


def _named(tx: CampaignTransaction, who: str) -> list[StoredCharacter]:
    """Characters, from a list of their names or of mentions of their players."""
    found = []
    for user_id in _MENTION.findall(who):
        main = characters.main_of(tx.db, tx.campaign.id, min(int(user_id), 2**63 - 1))
        if main is None:
            raise Refusal("One of the players mentioned has no character in play. /party shows who has.")
        found.append(lookup.by_id(tx, main.id))
    found += [lookup.by_name(tx, name) for name in lookup.split_names(tx, _MENTION.sub(",", who))]
    for stored in found:
        if not stored.user_id or stored.character.status != "in_play":
            raise Refusal(f"{stored.character.name} is not a player's character in play. /check rolls for anyone else.")
    if not found:
        raise Refusal("Name those asked, separated by commas, or leave out who to ask everyone.")
    return list({stored.id: stored for stored in found}.values())


# How a request stands


def _state(tx: CampaignTransaction, request: Request) -> RequestState:
    made = requests.answers(tx.db, request.id)
    answers = [entry for entry in record.by_numbers(tx.db, tx.campaign.id, list(made.values())) if entry.character_id]
    unrolled = requests.awaited(tx.db, request.id)
    awaited = [listed for listed in unrolled if (listed.user_id, 0) not in made]
    passed_over = [listed for listed in unrolled if (listed.user_id, 0) in made]
    excused = requests.awaited(tx.db, request.id, able=False)
    return RequestState(request, _goal(tx, request), answers, awaited, excused, passed_over)


def _goal(tx: CampaignTransaction, request: Request) -> str:
    try:
        return checks.goal_in_words(tx.game, request.terms.check)
    except Refusal:
        return "a check that the rules no longer have"


def state(tx: CampaignTransaction, request_id: int) -> RequestState | None:
    request = requests.get(tx.db, tx.campaign.id, request_id)
    return _state(tx, request) if request else None


def outstanding(tx: CampaignTransaction) -> list[RequestState]:
    """Every request that still waits for someone, oldest first."""
    states = (_state(tx, request) for request in requests.awaiting_anyone(tx.db, tx.campaign.id))
    return [found for found in states if found.awaited]


def unanswered(tx: CampaignTransaction) -> list[Request]:
    """Every request that waits for the caller, oldest first."""
    user_id = tx.caller.user_id
    waiting = requests.awaiting_player(tx.db, tx.campaign.id, user_id)
    return [request for request in waiting if request.terms.who or not _has_had_their_roll(tx, request, user_id)]


def by_title(among: Iterable[Request]) -> dict[str, Request]:
    """Each under a title that tells it from the others: its name, then its reason, then a number."""
    among = list(among)
    names = [request.name for request in among]
    titled: dict[str, Request] = {}
    for request in among:
        title, reason = request.name, request.terms.reason
        if reason and names.count(title) > 1:
            title = shorten(f"{title}: {reason}", 70)
        taken = set(map(fold, titled))
        candidates = [title, *(f"{title} ({number + 2})" for number in range(len(taken)))]
        titled[next(candidate for candidate in candidates if fold(candidate) not in taken)] = request
    return titled


def _open(tx: CampaignTransaction, request_id: int) -> Request:
    request = requests.get(tx.db, tx.campaign.id, request_id)
    if request is None or request.terms.withdrawn:
        raise Refusal("That request has been withdrawn, so nothing was rolled. /check makes a check of your own.")
    return request


def withdraw(tx: CampaignTransaction, request_id: int) -> RequestState:
    tx.require_referee("withdraw a request")
    request = _open(tx, request_id)
    request.terms.withdrawn = True
    requests.save(tx.db, request)
    for able in (True, False):
        requests.stop_awaiting(tx.db, request_id, requests.awaited(tx.db, request_id, able=able))
    saving.note(tx, "referee", "Withdrawn", request.name)
    tx.touched.add(Subject("request", request_id))
    return _state(tx, request)


# Answering


def _has_had_their_roll(tx: CampaignTransaction, request: Request, user_id: int) -> bool:
    """For a request to everyone, which gives each player one."""
    if (user_id, 0) in requests.answers(tx.db, request.id):
        return True
    return bool(privacy.spent_before_forgetting(tx.db, tx.campaign.id, Subject("request", request.id), [user_id]))


def _has_answered(tx: CampaignTransaction, request: Request, stored: StoredCharacter) -> bool:
    """Whoever played them then."""
    numbers = list(requests.answers(tx.db, request.id).values())
    return any(entry.character_id == stored.id for entry in record.by_numbers(tx.db, tx.campaign.id, numbers))


def can_answer(tx: CampaignTransaction, request: Request, stored: StoredCharacter) -> bool:
    if not stored.user_id or stored.character.status != "in_play":
        return False
    is_awaited = any(listed.id == stored.id for listed in requests.awaited(tx.db, request.id))
    if request.terms.who:
        return is_awaited
    if _has_had_their_roll(tx, request, stored.user_id):
        return False
    return is_awaited or not (stored.hireling or _has_answered(tx, request, stored))


def _already_made(tx: CampaignTransaction, request: Request, user_id: int | None) -> Refusal:
    numbers = [number for (player, _), number in requests.answers(tx.db, request.id).items() if player == user_id]
    earlier = [entry.result for entry in record.by_numbers(tx.db, tx.campaign.id, numbers)]
    results = "".join(f" (#{roll.number}, a total of {roll.total}: {roll.outcome})" for roll in earlier)
    return Refusal(f"You have already made this check{results}. Each player gets one roll.")


def _answerer(tx: CampaignTransaction, request: Request) -> StoredCharacter:
    """The caller's character that the button rolls for."""
    user_id = tx.caller.user_id
    awaited = [listed for listed in requests.awaited(tx.db, request.id) if listed.user_id == user_id]
    if not request.terms.who:
        playing = lookup.playing(tx)
        if not (awaited and (playing.hireling or _has_answered(tx, request, playing))):
            return playing
    if awaited:
        return lookup.by_id(tx, awaited[0].id)
    for stored in characters.these(tx.db, request.terms.who):
        if stored.user_id == user_id:
            return stored
    raise Refusal("That check is asked of others. /check makes one of your own.")


def answer(tx: CampaignTransaction, request_id: int) -> CheckResult:
    return answer_as(tx, request_id, _answerer(tx, _open(tx, request_id)))


def answer_as(
    tx: CampaignTransaction, request_id: int, stored: StoredCharacter, *, label: str | None = None,
    edge: Edge | None = None, level: Modifier | None = None,
) -> CheckResult:  # fmt: skip
    """Make the check on the referee's terms. The roll carries the request's reason, so that a search finds it."""
    request, user_id = _open(tx, request_id), stored.user_id
    terms = request.terms
    _require_able(tx, request, stored)
    assert user_id is not None
    attempt = Attempt(
        stored.id, structs.replace(terms.check, edge=edge), _with_reason(label, terms.reason), request_id=request.id
    )
    result = rolls.attempt(tx, stored, attempt, level)
    if isinstance(result, list):
        requests.add_answer(tx.db, request.id, user_id, stored.id if terms.who else 0, result[0].result.number)
        theirs = [listed for listed in requests.awaited(tx.db, request.id) if listed.user_id == user_id]
        # A character who was not asked rolls in place of one who was.
        done = [listed for listed in theirs if listed.id == stored.id] or theirs[:1]
        requests.stop_awaiting(tx.db, request.id, done)
        tx.touched.add(Subject("request", request.id))
    return result


def _require_able(tx: CampaignTransaction, request: Request, stored: StoredCharacter) -> None:
    if can_answer(tx, request, stored):
        return
    name = lookup.living(stored).character.name
    if stored.character.status != "in_play":
        raise Refusal(f"{name} is not in play yet. Finish the career with /next, then press again.")
    answered_by = {player for player, _ in requests.answers(tx.db, request.id)}
    if stored.user_id not in answered_by and _has_answered(tx, request, stored):
        raise Refusal(f"{name} has already made this check, for another player. Each character gets one roll.")
    if stored.user_id and (request.terms.who or _has_had_their_roll(tx, request, stored.user_id)):
        raise _already_made(tx, request, stored.user_id)
    raise Refusal(f"{name} is not one of the party, whom that check is asked of. /check makes one of their own.")


def _with_reason(label: str | None, reason: str | None) -> str | None:
    if not (label and reason):
        return label or reason
    if label.startswith(f"{reason} · "):
        return label
    return reason if fold(label) == fold(reason) else f"{reason} · {label}"
