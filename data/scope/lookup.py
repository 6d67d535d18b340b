"""Which character a command acts on. A hidden one is found for referees alone."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from data.models import EVERYONE, Listed, StoredCharacter, Viewer
from data.scope.transaction import CampaignTransaction
from data.store.sql import characters, drafts, fights, record
from engine.campaign import birthdays
from engine.core.character import ANY_STATUS, BIRTHDAY, IN_PLAY, LIVING, Chapter, Status
from engine.errors import Refusal
from engine.text import sheet
from engine.words.grammar import listing, shorten
from engine.words.matching import NAME_LIMIT, Names, fold, identity, is_word_of

_NOT_HERE = "That character is not in this campaign. /character list shows who is."
_WITH_ID = re.compile(r"(.*?)\s*\(#(\d{1,18})(?:, [a-z ]+)?\)")
_LIST_BREAKS = (r"[,;](?![^()]*\))", r"\band\b|[&+/]")
_MOST_PIECES = 3
"""That one name in a list can be broken into by its own commas."""


def aged(tx: CampaignTransaction, stored: StoredCharacter) -> StoredCharacter:
    """As of the campaign's month, which may be later than the sheet or, after a reopening, earlier."""
    state = tx.campaign.state
    while _had_a_birthday_too_soon(tx, stored):
        stored.character = birthdays.take_back(stored.character)
    stored.character = birthdays.catch_up(tx.game, stored.character, state.month, state.aging_from)
    return stored


def _had_a_birthday_too_soon(tx: CampaignTransaction, stored: StoredCharacter) -> bool:
    """One whose aging has been thrown stays. Someone who has only just entered play has had none."""
    month = birthdays.latest(stored.character)
    return (
        month > tx.campaign.state.month
        and stored.character.status == "in_play"
        and record.has_had(tx.db, stored.id, month - 1, BIRTHDAY)
        and not record.in_chapters(tx.db, [stored.id], [Chapter(BIRTHDAY, month)])
    )


def by_id(tx: CampaignTransaction, character_id: int) -> StoredCharacter:
    stored = characters.get(tx.db, tx.campaign.id, character_id)
    if stored is None or (stored.hidden and not tx.is_referee):
        raise Refusal(_NOT_HERE)
    return aged(tx, stored)


def by_name(tx: CampaignTransaction, name: str, prefer_own: bool = False) -> StoredCharacter:
    stored = if_any(tx, name, prefer_own)
    if stored is None:
        refuse_a_foe(tx, name)
        raise Names.of("character", every_name(tx)).refusal(name)
    return stored


def refuse_a_foe(tx: CampaignTransaction, name: str) -> None:
    """For a name that is no character's, but may be on the board of the fight."""
    fight = fights.under_way(tx.db, tx.campaign.id)
    if fight is None:
        return
    for fighter in fights.fighters(tx.db, fight.id):
        foe = fighter.entrant.foe
        if foe is None or fighter.entrant.standing.has_left:
            continue
        if fold(foe.name) == fold(name) or is_word_of(name, foe.name):
            raise Refusal(
                f"{foe.name} is a foe, and has no sheet, money or gear. "
                "/fight shows their scores, and they can be named in /wound, /heal and /check."
            )


def if_any(tx: CampaignTransaction, name: str, prefer_own: bool = False) -> StoredCharacter | None:
    """Among namesakes the living come before the rest, and a player's character before a hidden one."""
    found = _named(tx, name)
    found = [stored for stored in found if identity(stored.character.name) == identity(name)] or found
    if prefer_own:
        found = [stored for stored in found if stored.user_id == tx.caller.user_id] or found
    found = [stored for stored in found if stored.character.living] or found
    if any(stored.user_id for stored in found):
        found = [stored for stored in found if not stored.hidden]
    if len(found) > 1:
        options = listing((f"“{_told_apart(stored)}”" for stored in found[:10]), "or")
        raise Refusal(f"More than one character is called {shorten(name, NAME_LIMIT)}. Give {options}.")
    return aged(tx, found[0]) if found else None


def reader_of(tx: CampaignTransaction, stored: StoredCharacter) -> Viewer:
    """As whom a character's record is read. Their cards are public, unless they are hidden."""
    return tx.viewer if stored.hidden else EVERYONE


def _told_apart(stored: StoredCharacter) -> str:
    """As "Kit (#3, dead)", which can be typed back."""
    character = stored.character
    if character.status != "in_play":
        return f"{character.name} (#{stored.id}, {sheet.status(character)})"
    return f"{character.name} (#{stored.id}, hidden)" if stored.hidden else f"{character.name} (#{stored.id})"


def every_name(tx: CampaignTransaction) -> list[str]:
    return [listed.name for listed in characters.names(tx.db, tx.campaign.id, tx.is_referee)]


def exists(tx: CampaignTransaction, name: str) -> bool:
    return bool(characters.named(tx.db, tx.campaign.id, name, tx.is_referee))


def _named(tx: CampaignTransaction, name: str) -> list[StoredCharacter]:
    """Everyone whom a name can mean. Autocomplete tells namesakes apart as "Guard (#2)"."""
    db, campaign_id, with_hidden = tx.db, tx.campaign.id, tx.is_referee
    found = characters.named(db, campaign_id, name, with_hidden)
    if picked := _WITH_ID.fullmatch(name):
        # Not by its folded form, which is that of "Guard 2".
        stored = characters.get(db, campaign_id, int(picked[2]))
        if stored and fold(stored.character.name) == fold(picked[1]):
            return [by_id(tx, stored.id)]
        found = [stored for stored in found if stored.character.name == name]
        if not found:
            raise Refusal(_NOT_HERE)
    if found:
        return found
    if called := _called(tx, name):
        return characters.these(db, [listed.id for listed in called])
    spelt = Names.of("character", every_name(tx)).get(name)
    return characters.named(db, campaign_id, spelt, with_hidden) if spelt else []


def _called(tx: CampaignTransaction, word: str) -> list[Listed]:
    """Those of whose name this is a whole word, as "Mara" is of Mara Voss."""
    containing = characters.names(tx.db, tx.campaign.id, tx.is_referee, word)
    return [listed for listed in containing if is_word_of(word, listed.name)][:50]


def split_names(
    tx: CampaignTransaction, text: str, is_other_name: Callable[[str], bool] = lambda _: False
) -> list[str]:
    """The names in a list. It is split only as far as it takes, since a name may hold a comma, an "and" or a space."""

    def is_name(part: str) -> bool:
        return is_other_name(part) or exists(tx, part)

    def rejoined(pieces: list[str]) -> Iterator[str]:
        """As "Smith, John" is in a longer list, unless there is a Smith and a John."""
        while pieces:
            runs = (pieces[:length] for length in range(_MOST_PIECES, 1, -1))
            run = next((run for run in runs if is_name(",".join(run)) and not all(map(is_name, run))), pieces[:1])
            yield ",".join(run)
            pieces = pieces[len(run) :]

    def split(part: str, breaks: Sequence[str]) -> list[str]:
        part = part.strip()
        if not part.strip(",; "):
            return []
        if is_name(part):
            return [part]
        if breaks:
            pieces = [piece for piece in re.split(breaks[0], part) if piece.strip()]
            parts = rejoined(pieces) if breaks == _LIST_BREAKS else pieces
            return [name for piece in parts for name in split(piece, breaks[1:])]
        return part.split() if all(is_name(word) or _called(tx, word) for word in part.split()) else [part]

    return split(text, _LIST_BREAKS)


def suggest(
    tx: CampaignTransaction,
    typed: str,
    own: bool = False,
    statuses: Sequence[Status] = ANY_STATUS,
    taken: Sequence[str] = (),
) -> list[str]:
    user_id = tx.caller.user_id if own else None
    found = characters.names(tx.db, tx.campaign.id, tx.is_referee, typed, user_id=user_id, statuses=statuses, limit=26)
    return _labels(tx, found, taken)


def suggest_own_or_npc(tx: CampaignTransaction, typed: str, statuses: Sequence[Status] = ANY_STATUS) -> list[str]:
    found = characters.names(tx.db, tx.campaign.id, tx.is_referee, typed, statuses=statuses)
    return _labels(tx, [listed for listed in found if _runs(tx, listed.user_id)][:26])


def _labels(tx: CampaignTransaction, found: list[Listed], taken: Sequence[str] = ()) -> list[str]:
    """Names for autocomplete. One that two characters share, or that something else has taken, is told apart."""
    uses = Counter(map(fold, [*taken, *(listed.name for listed in found)]))
    shared = [listed.id for listed in found if uses[fold(listed.name)] > 1]
    labels = {stored.id: _told_apart(stored) for stored in characters.these(tx.db, shared)} if shared else {}
    return [labels.get(listed.id, listed.name) for listed in found[:25]]


# The caller's own


def last_used(tx: CampaignTransaction, *choices: Sequence[Status]) -> StoredCharacter | None:
    """The character that the caller used last, from the first set of statuses in which they have one."""
    for statuses in choices:
        if stored := characters.last_used(tx.db, tx.campaign.id, tx.caller.user_id, statuses):
            return aged(tx, stored)
    return None


def _required(tx: CampaignTransaction, stored: StoredCharacter | None, *, could_name: bool = False) -> StoredCharacter:
    if stored is None:
        if any(draft.purpose == "approval" for draft in drafts.offers_of(tx.db, tx.campaign.id, tx.caller.user_id)):
            raise Refusal("Your imported character is waiting for a referee's approval. /next shows it.")
        way = "Name whom you mean, or start one with /enlist." if could_name else "/enlist starts one."
        raise Refusal(f"You have no character in {tx.campaign.name}, this channel's campaign. {way}")
    return stored


def active(tx: CampaignTransaction, name: str | None = None) -> StoredCharacter:
    """The character of that name, or else the living one that the caller used last, or else their last."""
    return _required(tx, last_used(tx, LIVING, ANY_STATUS)) if name is None else by_name(tx, name)


def latest(tx: CampaignTransaction) -> StoredCharacter:
    """The one that the caller used last, even if that killed them."""
    return _required(tx, last_used(tx, ANY_STATUS))


def playing(tx: CampaignTransaction) -> StoredCharacter:
    """For commands of play: the caller's character in play, even while another is in the making."""
    return _required(tx, last_used(tx, IN_PLAY, LIVING, ANY_STATUS), could_name=tx.is_referee)


def own_named(tx: CampaignTransaction, name: str) -> StoredCharacter:
    return own(tx, by_name(tx, name, prefer_own=True))


def own(tx: CampaignTransaction, stored: StoredCharacter) -> StoredCharacter:
    if stored.user_id != tx.caller.user_id:
        raise Refusal(f"{stored.character.name} is not your character. /next shows yours, and /enlist starts one.")
    return stored


def _runs(tx: CampaignTransaction, owner_id: int | None) -> bool:
    return tx.is_referee if owner_id is None else owner_id == tx.caller.user_id


def own_or_npc(tx: CampaignTransaction, stored: StoredCharacter) -> StoredCharacter:
    """Non-player characters are the referees' own."""
    return stored if _runs(tx, stored.user_id) else own(tx, stored)


def own_or_refereed(tx: CampaignTransaction, stored: StoredCharacter) -> StoredCharacter:
    return stored if tx.is_referee else own(tx, stored)


def actor(tx: CampaignTransaction, name: str | None = None) -> StoredCharacter:
    """The caller's character in play or another of theirs, or for a referee any living one that they name."""
    if name is None:
        stored = playing(tx)
    elif tx.is_referee:
        stored = by_name(tx, name)
    else:
        stored = own_named(tx, name)
    return living(stored)


def living(stored: StoredCharacter) -> StoredCharacter:
    if not stored.character.living:
        raise Refusal(f"{stored.character.name} is {stored.character.status}. /enlist starts a new character.")
    return stored
