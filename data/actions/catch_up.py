"""What has happened since a player last acted: the date, the log, the shared purses and their own characters."""

from msgspec import Struct

from data.actions.log import LOG
from data.actions.recap import Balance
from data.models import EVERYONE, Account, Entry, Filter, StoredCharacter
from data.scope import accounts
from data.scope.transaction import CampaignTransaction
from data.store.sql import attendance, characters, history, record
from data.store.sql.attendance import Bookmark
from engine.campaign import fight
from engine.campaign.calendar import Date
from engine.core.pack import Pack

MOST_ENTRIES = 3000
"""For all of a player's characters together, which is decades of months."""
MOST_LOG_LINES = 10


class CharacterNews(Struct):
    balance: Balance
    entries: list[Entry]
    is_whole: bool
    """Whether these are all the entries, and not only the latest."""


class CatchUp(Struct):
    pack: Pack
    date_then: Date | None
    date: Date
    log: list[Entry]
    log_is_whole: bool
    purses: list[Balance]
    characters: list[CharacterNews]
    bookmark: Bookmark
    """Where the player stands once they have been told."""


def since_last_acting(tx: CampaignTransaction) -> CatchUp | None:
    """None if there is nothing to tell, or if the caller has never played here or only referees."""
    own = characters.of_player(tx.db, tx.campaign.id, tx.caller.user_id)
    seen = attendance.bookmark(tx.db, tx.campaign.id, tx.caller.user_id)
    if seen is None or (tx.is_referee and not own):
        return None
    date = tx.campaign.state.date
    log = _after(tx, seen, Filter(kind=LOG), MOST_LOG_LINES + 1)
    balances = [_balance(tx, seen, purse) for purse in accounts.open_purses(tx)]
    purses = [balance for balance in balances if balance.change]
    news = _character_news(tx, seen, own)
    date_has_moved = seen.date is not None and seen.date != date
    if not (date_has_moved or log or purses or news):
        return None
    return CatchUp(
        pack=tx.game.pack,
        date_then=seen.date if date_has_moved else None,
        date=date,
        log=log[-MOST_LOG_LINES:],
        log_is_whole=len(log) <= MOST_LOG_LINES,
        purses=purses,
        characters=news,
        bookmark=Bookmark(history.last_id(tx.db), date),
    )


def mark_as_told(tx: CampaignTransaction, bookmark: Bookmark) -> None:
    attendance.move_bookmark(tx.db, tx.campaign.id, tx.caller.user_id, bookmark)


def _after(tx: CampaignTransaction, seen: Bookmark, wanted: Filter, limit: int) -> list[Entry]:
    return history.standing_after(tx.db, tx.campaign.id, wanted, seen.entry_id, limit)


def _balance(tx: CampaignTransaction, seen: Bookmark, account: Account) -> Balance:
    now = account.holder.cash
    last_seen = record.ledger(tx.db, account.id, EVERYONE, limit=1, before=seen.entry_id + 1)
    then = last_seen[0].money.balance if last_seen and last_seen[0].money else 0
    return Balance(account.holder.name, closing=now, change=now - then)


def _character_news(tx: CampaignTransaction, seen: Bookmark, own: list[StoredCharacter]) -> list[CharacterNews]:
    news = []
    room = MOST_ENTRIES
    for stored in own:
        entries = _after(tx, seen, Filter(character_id=stored.id), room + 1)
        if worth_telling := [entry for entry in entries if not _is_throw_for_order(entry)]:
            is_whole = len(entries) <= room
            news.append(CharacterNews(_balance(tx, seen, stored), worth_telling, is_whole))
            room = max(0, room - len(entries))
    return news


def _is_throw_for_order(entry: Entry) -> bool:
    """The fight's board shows it, and it is of no interest afterwards."""
    return entry.result.kind == fight.KIND and bool(entry.result.dice)
