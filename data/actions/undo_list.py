"""The list from which a referee picks a change to undo."""

import re
from collections.abc import Iterator

from data.actions import gear
from data.actions.history import MOST_WORDS
from data.models import Entry, Filter
from data.reversals import Undoable
from data.scope import accounts
from data.scope.transaction import CampaignTransaction
from data.store.sql import changes, history, record
from data.store.sql.changes import ListedChange
from engine.campaign.calendar import show_date
from engine.errors import Refusal
from engine.text import effects, search
from engine.words.grammar import joined, money, shorten
from engine.words.matching import fold

RECENT = 100
"""So many are matched letter by letter. Older ones are found by whole words, as in /history."""
LONGEST_LABEL = 100


def suggest(tx: CampaignTransaction, name: str | None, typed: str) -> list[str]:
    tx.require_referee("undo a change")
    account_id = None if name is None else accounts.by_name(tx, name).id
    by_words = _found_by_words(tx, account_id, typed)
    listed = changes.listed(tx.db, changes.latest(tx.db, tx.campaign.id, account_id, RECENT) + by_words)
    entry_ids = [change.first_entry_id for change in listed if change.first_entry_id]
    entries = {entry.id: entry for entry in record.by_ids(tx.db, entry_ids, tx.viewer)}
    labels = {change.id: _label(tx, change, entries.get(change.first_entry_id or 0)) for change in listed}
    wanted = fold(typed)
    found = [label for change_id, label in labels.items() if change_id in by_words or wanted in fold(label)]
    return found or [label for label in labels.values() if _has_every_word(label, typed)]


def _has_every_word(label: str, typed: str) -> bool:
    """In any order, since someone who bought "20 Textiles" finds them listed as "Textiles ×20"."""
    folded = fold(label)
    return all(fold(word) in folded for word in typed.split())


def _found_by_words(tx: CampaignTransaction, account_id: int | None, typed: str) -> list[int]:
    words = search.keys(typed)[:MOST_WORDS]
    if not words or account_id == 0:  # The Party purse has no id until it is used.
        return []
    wanted = Filter(character_id=account_id or 0, words=words)
    found = history.page(tx.db, tx.campaign.id, wanted, tx.viewer, history.IdRange(), RECENT)
    return changes.that_made(tx.db, [entry.id for entry in found.entries])


def _label(tx: CampaignTransaction, change: ListedChange, entry: Entry | None) -> str:
    """With the details and the game date, which tell one change from another like it."""
    what = f"{change.holder}: {change.description}" if change.holder else change.description
    ending = f" (change {change.id})"
    if entry:
        what = joined(" · ", what, *(detail for detail in _details(entry) if detail not in what))
    if entry and entry.date:
        ending = f" · {show_date(tx.game.pack.calendar, entry.date)}{ending}"
    return shorten(what, LONGEST_LABEL - len(ending)) + ending


def _details(entry: Entry) -> Iterator[str]:
    """Whom it was with, its note, and what came of it. A payment's description has its sum already."""
    result = entry.result
    if entry.chapter:
        if result.kind != "referee":  # An edit's description says it all.
            yield joined(": ", result.label, effects.outcome(result) or str(result.total or ""))
        return
    yield entry.other_name or ""
    if result.kind == gear.KIND and entry.money:
        yield money(entry.money.currency, abs(entry.money.amount))
    if entry.text:
        yield entry.text
    if result.kind != gear.KIND and not entry.money:
        yield effects.outcome(result)


def picked(tx: CampaignTransaction, label: str) -> Undoable:
    number = re.search(r"\(change (\d{1,18})\)\s*$", label)
    change = changes.get(tx.db, tx.campaign.id, int(number[1])) if number else None
    if change is None:
        raise Refusal("That is not a change that can be undone. Pick one from the list that appears as you type.")
    return change
