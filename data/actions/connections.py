"""One player proposing that two characters share a past, and the other accepting or not."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from data.actions.progress import Progress, progress
from data.models import Draft, StoredCharacter
from data.reversals import Disconnect, Reversal
from data.scope import lookup, saving
from data.scope.transaction import CampaignTransaction
from data.store.sql import connections, drafts, to_json
from data.store.sql.connections import ConnectionRow
from engine.campaign.connections import Connection, earns_a_skill, reward
from engine.campaign.spells import shared_career
from engine.core.character import CONNECTION
from engine.core.pack import Pack
from engine.dice.rolls import Result
from engine.errors import Refusal
from engine.words.typed import tidy_label

PROPOSAL = "proposal"
MOST_CONNECTIONS = 10
"""For one character."""


class _Terms(Struct):
    """What a proposal stores while it waits."""

    from_id: int
    to_id: int
    how: str | None


class Proposal(Struct):
    pack: Pack
    id: int
    user_id: int
    """Of the member who made it."""
    proposer: StoredCharacter
    other: StoredCharacter
    how: str | None

    @property
    def connection(self) -> Connection:
        """As the proposer's sheet would show it."""
        career = shared_career(self.pack, self.proposer.character, self.other.character)
        return Connection(self.other.character.name, self.how, career)


class Connected(Struct):
    pack: Pack
    campaign_id: int
    id: int
    name: str
    """Of the character who proposed it."""
    connection: Connection


def standing(tx: CampaignTransaction, connection_id: int) -> Connected | None:
    """None if it has been undone, or the players can no longer see both sides."""
    sides = connections.sides(tx.db, tx.campaign.id, connection_id)
    if sides is None:
        return None
    from_id, to_id = sides
    there, back = connections.of(tx.db, from_id).get(to_id), connections.of(tx.db, to_id).get(from_id)
    return Connected(tx.game.pack, tx.campaign.id, connection_id, back.name, there) if there and back else None


def propose(tx: CampaignTransaction, name: str, how: str | None) -> Proposal:
    return _propose(tx, lookup.living(lookup.active(tx)), lookup.by_name(tx, name), tidy_label(how, "shared past"))


def propose_as_offered(tx: CampaignTransaction, one_id: int, other_id: int) -> Proposal:
    """Either player can take up the offer."""
    one, other = lookup.by_id(tx, one_id), lookup.by_id(tx, other_id)
    if other.user_id == tx.caller.user_id:
        one, other = other, one
    return _propose(tx, lookup.own(tx, one), other, None)


def _propose(tx: CampaignTransaction, proposer: StoredCharacter, other: StoredCharacter, how: str | None) -> Proposal:
    _require_possible(tx, proposer, other)
    saving.come_back(tx)
    terms = to_json(_Terms(proposer.id, other.id, how))
    draft_id = drafts.add(tx.db, tx.campaign.id, tx.caller, PROPOSAL, terms, is_question=True, named_id=other.user_id)
    return Proposal(tx.game.pack, id=draft_id, user_id=tx.caller.user_id, proposer=proposer, other=other, how=how)


def _require_possible(tx: CampaignTransaction, proposer: StoredCharacter, other: StoredCharacter) -> None:
    if proposer.id == other.id:
        raise Refusal(f"{other.character.name} cannot share a past with themselves. Name another character.")
    for stored, partner in ((proposer, other), (other, proposer)):
        name, held = stored.character.name, connections.of(tx.db, stored.id)
        if stored.hidden:
            raise Refusal(f"The players have not been shown {name}. Show them from /sheet first.")
        if not stored.character.living:
            raise Refusal(f"{name} is {stored.character.status}. Only living characters can be connected.")
        if partner.id in held:
            raise Refusal(f"{name} and {partner.character.name} are connected already. /sheet shows how.")
        if len(held) >= MOST_CONNECTIONS:
            raise Refusal(f"{name} has {MOST_CONNECTIONS} connections, which is as many as a sheet holds.")


def _read(tx: CampaignTransaction, draft: Draft) -> Proposal:
    terms = msgspec.json.decode(draft.content, type=_Terms)
    proposer, other = lookup.by_id(tx, terms.from_id), lookup.by_id(tx, terms.to_id)
    return Proposal(tx.game.pack, id=draft.id, user_id=draft.user_id, proposer=proposer, other=other, how=terms.how)


def look_at(tx: CampaignTransaction, draft_id: int) -> Proposal:
    draft = drafts.get(tx.db, tx.campaign.id, draft_id, PROPOSAL)
    if draft is None:
        raise Refusal("That proposal is answered or out of date. /character connect makes another.")
    found = _read(tx, draft)
    if found.proposer.hidden or found.other.hidden:
        raise Refusal("One of the two is now hidden from the players, so the proposal no longer stands.")
    return found


def _take(tx: CampaignTransaction, draft_id: int) -> Proposal:
    found = look_at(tx, draft_id)
    drafts.delete(tx.db, draft_id)
    return found


def unanswered(tx: CampaignTransaction) -> list[Proposal]:
    """Those that the caller could accept now. A referee answers for non-player characters."""
    waiting = drafts.about(tx.db, tx.campaign.id, PROPOSAL, tx.caller.user_id)
    if tx.is_referee:
        waiting += drafts.about(tx.db, tx.campaign.id, PROPOSAL, named_id=None)
    found = []
    for draft in waiting:
        with suppress(Refusal):
            made = _read(tx, draft)
            _require_acceptable(tx, made)
            found.append(made)
    return found


def _require_acceptable(tx: CampaignTransaction, made: Proposal) -> None:
    _require_theirs_to_answer(tx, made.other)
    if made.proposer.user_id != made.user_id:
        raise Refusal(f"{made.proposer.character.name} has changed hands since then, so the proposal no longer stands.")
    _require_possible(tx, made.proposer, made.other)


def _require_theirs_to_answer(tx: CampaignTransaction, other: StoredCharacter) -> None:
    if other.user_id is None:
        tx.require_referee(f"answer for {other.character.name}")
    elif other.user_id != tx.caller.user_id:
        raise Refusal(f"Only {other.character.name}'s player can answer that. /character connect proposes your own.")


def decline(tx: CampaignTransaction, draft_id: int) -> Proposal:
    """Or withdraw, for the member who proposed it."""
    proposal = _take(tx, draft_id)
    if proposal.user_id != tx.caller.user_id:
        _require_theirs_to_answer(tx, proposal.other)
    return proposal


def accept(tx: CampaignTransaction, draft_id: int) -> tuple[Connected, list[Progress]]:
    """With the progress of each character who now has a skill to choose."""
    proposal = _take(tx, draft_id)
    pair = proposer, other = proposal.proposer, proposal.other
    _require_acceptable(tx, proposal)
    row = ConnectionRow(
        id=0,
        from_id=proposer.id,
        to_id=other.id,
        user_id=proposal.user_id,
        how=proposal.how,
        career=proposal.connection.career,
    )
    connection_id = connections.add(tx.db, tx.campaign.id, row)
    reversals: list[Reversal] = [Disconnect(stored.id, connection_id) for stored in pair]
    # Nobody earns a skill by connecting two characters of their own, or through the referee's.
    is_between_players = other.user_id not in (None, proposer.user_id)
    rewarded = [stored for stored in pair if is_between_players and earns_a_skill(tx.game.pack, stored.character)]
    for stored in rewarded:
        after = reward(tx.game_for(stored.character), stored.character, tx.roll_die).character
        reversals.append(saving.way_back(stored, after))
        saving.replace_sheet(tx, stored, after)
    entries = []
    for stored, partner in (pair, pair[::-1]):
        entry = saving.entry(tx, Result(CONNECTION, "Connection"), stored)
        entry.other_id, entry.other_name = partner.id, partner.character.name
        entries.append(entry)
    saving.log_change(tx, entries, "a connection", reversals)
    connected = standing(tx, connection_id)
    assert connected is not None
    return connected, [progress(tx, stored) for stored in rewarded]
