"""A player's monthly check."""

from data.actions import board, careers
from data.actions.progress import Progress, progress
from data.models import Listed, Month, StoredCharacter
from data.scope import lookup, saving
from data.scope.transaction import CampaignTransaction, Stale
from data.store.sql import characters, months
from engine.campaign import month as rules
from engine.core import play
from engine.core.character import IN_PLAY, MONTH, Chapter
from engine.errors import Refusal
from engine.words.keys import short_key


def make_check(
    tx: CampaignTransaction, month: Month, stored: StoredCharacter, goal: str | None, text: str | None = None
) -> None:
    game = tx.game_for(stored.character, month.number)
    outcome = rules.check(game, stored.character, month.number, goal or stored.standing_goal, tx.roll_die)
    change_id = saving.commit(tx, stored, outcome, f"the check for month {month.number}", text=text)
    months.add_check(tx.db, month.id, stored.id, None if game.settings.every_character else stored.user_id, change_id)


def own_outstanding(tx: CampaignTransaction, month: Month | None) -> list[Listed]:
    if month is None:
        return []
    return [listed for listed in board.outstanding(tx, month) if listed.user_id == tx.caller.user_id]


def check_by_button(tx: CampaignTransaction, month_id: int, stamp: int) -> Progress:
    month = board.require_open(tx, month_id)
    if stamp != rules.stamp(tx.game):
        raise board.out_of_date(board.of_month(tx, month))
    return check_next(tx)


def _in_place_of(tx: CampaignTransaction, stored: StoredCharacter) -> Listed | None:
    """Who has the caller's one check, if this is a hireling who does not."""
    if not stored.hireling or tx.game.settings.every_character:
        return None
    main = characters.main_of(tx.db, tx.campaign.id, tx.caller.user_id)
    return main if main and main.id != stored.id else None


def _checker(tx: CampaignTransaction) -> StoredCharacter:
    """Who makes the check when nobody is named."""
    playing = lookup.playing(tx)
    main = _in_place_of(tx, playing)
    return lookup.by_id(tx, main.id) if main else playing


def check_next(tx: CampaignTransaction) -> Progress:
    """For the character in play, or once they have rolled for another of the player's who has a check."""
    stored, due = _checker(tx), own_outstanding(tx, board.current(tx))
    if due and all(listed.id != stored.id for listed in due):
        stored = lookup.by_id(tx, due[0].id)
    return _advance(tx, stored, None)


def advance(tx: CampaignTransaction, goal: str | None, standing: bool | None, name: str | None) -> Progress:
    stored = _checker(tx) if name is None else lookup.own_named(tx, name)
    goal = None if goal is None else rules.find_goal(tx.game, stored.character, goal)
    if standing is None:
        return _advance(tx, stored, goal)
    if standing and goal is None:
        raise Refusal("A standing goal needs a goal. Give one too: table, a skill or an attribute.")
    notice = _set_standing_goal(tx, stored, goal if standing else None)
    try:
        # Only a goal asks for the check as well.
        shown = _advance(tx, stored, goal) if goal else progress(tx, stored)
    except Refusal as refusal:
        shown, notice = progress(tx, stored), f"{notice} {refusal}"
    shown.notice = notice
    return shown


def keep_goal(tx: CampaignTransaction, character_id: int, key: int) -> str:
    stored = lookup.living(lookup.own(tx, lookup.by_id(tx, character_id)))
    for goal in rules.open_goals(tx.game, stored.character):
        if short_key(goal) == key:
            return _set_standing_goal(tx, stored, goal)
    raise Refusal("That goal can no longer be named. /advance sets another standing goal.")


def _set_standing_goal(tx: CampaignTransaction, stored: StoredCharacter, goal: str | None) -> str:
    """Returns what to tell the player."""
    earlier, stored.standing_goal = stored.standing_goal, goal
    characters.save(tx.db, stored)
    notice = f"Standing goal for later months: {goal}." if goal else "No standing goal is set now."
    if earlier not in (None, goal):
        notice += f" It was {earlier}."
    if goal and (main := _in_place_of(tx, stored)):
        notice += f" Your check still goes to {main.name}, unless you name {stored.character.name} in /advance."
    return notice


def _advance(tx: CampaignTransaction, stored: StoredCharacter, goal: str | None) -> Progress:
    character, month = stored.character, board.current(tx)
    if character.status != "in_play":
        way = "Finish the career with /next" if character.living else "Start another with /enlist"
        raise Refusal(f"{character.name} is not in play, so has no monthly check. {way}.")
    due = own_outstanding(tx, month)
    if month and _may_check(tx, month, stored, due):
        make_check(tx, month, stored, goal)
        shown = progress(tx, stored, character)
        if character.waiting_chapter:
            shown.notice = f"This is from {tx.game.title_of(character.waiting_chapter)}, and has waited for you."
        return shown
    prompt = play.ask(tx.game_for(character), character)
    if prompt and prompt.topic == "goal" and goal:
        return careers.answer(tx, stored, goal)
    if month is None and prompt:
        return progress(tx, stored)
    raise _no_check(tx, board.require_open(tx), stored, due)


def _may_check(tx: CampaignTransaction, month: Month, stored: StoredCharacter, due: list[Listed]) -> bool:
    """A player may spend a check on any of theirs who has not made one, perhaps for an earlier player."""
    return bool(due) and all(listed.id != stored.id for listed in months.checks(tx.db, month.id))


def _no_check(tx: CampaignTransaction, month: Month, stored: StoredCharacter, due: list[Listed]) -> Refusal:
    checks = months.checks(tx.db, month.id)
    made = [listed for listed in checks if listed.id == stored.id]
    made += [listed for listed in checks if listed.user_id == stored.user_id]
    already = "This month's check is already made."
    if due:
        already += " Another of your characters has one to make, and /next has the button."
    if made:
        return Stale(already, progress(tx, lookup.by_id(tx, made[0].id), None, Chapter(MONTH, month.number)))
    return Refusal(f"{already} Each player has one a month.")


def goals(tx: CampaignTransaction, typed: str) -> list[str]:
    if lookup.last_used(tx, IN_PLAY) is None:
        return []
    return tx.game.pack.names("goal", rules.open_goals(tx.game, _checker(tx).character)).suggest(typed)
