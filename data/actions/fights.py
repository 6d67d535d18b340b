"""Running a fight: beginning it, bringing people in and out, passing the turn, and ending it."""

from collections.abc import Sequence

from msgspec import Struct, structs

from data.actions.log import LOG
from data.models import Entry, Listed, StoredCharacter
from data.reversals import RestoreFighter, RestoreMoment, Reversal
from data.scope import deeds, fighting, party, saving
from data.scope.fighting import Fight
from data.scope.transaction import CampaignTransaction, Stale
from data.store.sql import characters, fights
from data.store.sql.fights import MOST_ENTERED, FighterRow
from engine.campaign import fight as rules
from engine.campaign import foes
from engine.campaign.fight import KIND, Fighter, Standing
from engine.campaign.foes import MOST_FOES, Foe, ListedFoe
from engine.core.character import IN_PLAY
from engine.dice.rolls import Result
from engine.errors import Refusal
from engine.words.grammar import some_of
from engine.words.matching import fold

MOST_CHARACTERS = 20
"""Of the players', in a fight at one time."""
NAMES_IN_A_LINE = 8

Newcomer = StoredCharacter | Foe


class WhoJoins(Struct):
    fight: Fight
    candidates: list[Listed]


class WhoLeaves(Struct):
    fight: Fight
    candidates: list[Fighter]


# Beginning, and adding foes


def begin_or_add(tx: CampaignTransaction, text: str | None) -> Fight:
    fight = fighting.under_way(tx)
    if fight and text is None:
        raise Stale("Here is the fight that is under way. A referee can end it, or add foes with /fight.", fight)
    tx.require_referee("add foes to a fight" if fight else "start a fight")
    in_play = characters.names(tx.db, tx.campaign.id, with_hidden=True, statuses=IN_PLAY)
    listed = [] if text is None else foes.read_foes(tx.game.pack, text, (one.name for one in in_play))
    if fight is None:
        return _begin(tx, listed)
    newcomers = _find_foes(tx, listed, [fighter.character.name for fighter in fight.everyone])
    return _bring_in(tx, fight, newcomers, "adding to the fight")


def _begin(tx: CampaignTransaction, listed: list[ListedFoe]) -> Fight:
    """A party too large for the board starts outside it, and those who are there join."""
    ids = [member.id for member in party.members(tx)]
    ours = characters.these(tx.db, ids) if len(ids) <= MOST_CHARACTERS else []
    named = _find_foes(tx, listed, in_the_fight=[])
    if not (ids or named):
        raise Refusal("There is nobody to fight. Name some foes, or have the players /enlist first.")
    others = [new for new in named if isinstance(new, Foe) or all(new.id != stored.id for stored in ours)]
    against = _foes_in_words([new for new in others if _is_foe(new)])
    begun = Result(KIND, "A fight begins", outcome=against and f"against {against}", effects=(deeds.done(tx, "fight"),))
    fight = _loaded(tx, fights.add(tx.db, tx.campaign.id))
    return _bring_in(tx, fight, [*ours, *others], "the start of the fight", opening=saving.entry(tx, begun))


def _find_foes(tx: CampaignTransaction, listed: list[ListedFoe], in_the_fight: list[str]) -> list[Newcomer]:
    """A new foe is numbered apart from the players' characters too, who may yet join."""
    names_in_use = [*in_the_fight, *(played.name for played in party.with_hirelings(tx))]
    found: list[Newcomer] = []
    for named in listed:
        stored = None if named.count or named.scores else _character_called(tx, named.name)
        if stored is None:
            found += foes.numbered(named, [*names_in_use, *map(_name, found)])
        elif stored in found:
            raise Refusal(f"{stored.character.name} is named twice. For several like them, give a count, such as x2.")
        else:
            found.append(stored)
    return found


def _character_called(tx: CampaignTransaction, name: str) -> StoredCharacter | None:
    """The one in play whom a bare name means, if any. Part of a name will do only for an NPC who has been shown."""
    stored = fighting.character_called(tx, name)
    if stored is None:
        return None
    if fold(name).startswith(fold(stored.character.name)) or not (stored.hidden or stored.user_id):
        return stored
    raise Refusal(
        f"“{name}” could be {stored.character.name}. Give the whole name for them, or write “{name} x1” for a new foe."
    )


def _name(newcomer: Newcomer) -> str:
    return newcomer.name if isinstance(newcomer, Foe) else newcomer.character.name


def _is_foe(newcomer: Newcomer) -> bool:
    return isinstance(newcomer, Foe) or newcomer.user_id is None


def _foes_in_words(faced: Sequence[Newcomer]) -> str:
    """For the record, which cannot take a name back. So it has none that a player gave, who may yet be forgotten."""
    names = ["someone" if isinstance(foe, StoredCharacter) and foe.maker_id else _name(foe) for foe in faced]
    return some_of(names, NAMES_IN_A_LINE)


def _require_room(fight: Fight, newcomers: Sequence[Newcomer]) -> None:
    new_foes = sum(map(_is_foe, newcomers))
    if len(fight.foes) + new_foes > MOST_FOES:
        raise Refusal(
            f"A fight has room for {MOST_FOES} foes, and this one has {len(fight.foes)}. Leave takes out the fallen."
        )
    if len(fight.order) - len(fight.foes) + len(newcomers) - new_foes > MOST_CHARACTERS:
        raise Refusal(f"A fight has room for {MOST_CHARACTERS} of the players' characters. Someone has to leave first.")
    returning = [new for new in newcomers if isinstance(new, StoredCharacter) and fight.fighter_of(new.id)]
    if fight.entered + len(newcomers) - len(returning) > MOST_ENTERED:
        raise Refusal(f"One fight can have had {MOST_ENTERED} people in it. End this one, and begin another.")
    for newcomer in newcomers:
        if isinstance(newcomer, StoredCharacter) and fight.has(newcomer.id):
            raise Refusal(f"{newcomer.character.name} is in the fight already, so nobody was added.")


def _bring_in(
    tx: CampaignTransaction, fight: Fight, newcomers: Sequence[Newcomer], description: str, opening: Entry | None = None
) -> Fight:
    """As one change. With an `opening` entry, it is the change that begins the fight."""
    _require_room(fight, newcomers)
    entries = []
    if opening:
        entries.append(opening)
    reversals: list[Reversal] = []
    rows: list[FighterRow] = []
    for newcomer in newcomers:
        stored = newcomer if isinstance(newcomer, StoredCharacter) else None
        if stored and (returning := fight.fighter_of(stored.id)):
            reversals.append(fighting.set_standing(tx, fight, returning, Standing()))
            result = Result(KIND, "Comes back to the fight")
        else:
            rows.append(_throw_for_order(tx, fight, newcomer, place=fight.entered + len(rows) + 1))
            reversals.append(RestoreFighter(fight.id, rows[-1].place, None, Standing()))
            result = rows[-1].entrant.throw
        entries.append(fighting.entry_about(tx, result, _name(newcomer), stored))
    if opening:
        reversals.append(RestoreMoment(fight.id, None, fight.now))
    saving.log_change(tx, entries, description, reversals)
    fights.add_fighters(tx.db, tx.campaign.id, rows)  # Only now do their throws have numbers.
    fighting.touch(tx, fight.id)
    return _loaded(tx, fight.id)


def _throw_for_order(tx: CampaignTransaction, fight: Fight, newcomer: Newcomer, place: int) -> FighterRow:
    if isinstance(newcomer, Foe):
        character_id, foe, character = None, newcomer, foes.as_character(tx.game, newcomer, wounds={})
    else:
        character_id, foe, character = newcomer.id, None, newcomer.character
    entrant = rules.enter(tx.game.pack, character, foe, fight.now, tx.roll_die)
    return FighterRow(fight.id, place, character_id, entrant)


# The board's buttons


def _loaded(tx: CampaignTransaction, fight_id: int) -> Fight:
    fight = fighting.by_id(tx, fight_id)
    if fight is None or fight.now.is_over:
        raise Refusal("That fight is over, so nothing was changed. A referee starts another with /fight.")
    return fight


def pass_turn(tx: CampaignTransaction, fight_id: int, stamp: int) -> Fight:
    fight = _loaded(tx, fight_id)
    acting = fight.acting
    if stamp != fight.stamp:
        raise Stale("That turn is over already, so nothing was changed. This is how the fight stands:", fight)
    if acting is None:
        raise Refusal("Nobody is in the fight. Press Join, or End.")
    if not (tx.is_referee or fight.player_of(acting) == tx.caller.user_id):
        who = "their player or a referee" if fight.player_of(acting) else "a referee"
        raise Refusal(f"It is {acting.character.name}'s turn, which only {who} can pass.")
    description = f"passing the turn in round {fight.now.round}"
    reversal, entries = _next_turn(tx, fight)
    saving.log_change(tx, entries, description, [reversal])
    return fight


def _next_turn(tx: CampaignTransaction, fight: Fight, leaving: Sequence[Fighter] = ()) -> tuple[Reversal, list[Entry]]:
    """The record marks where each round begins. A line for every turn would crowd out what was done in them."""
    last_round = fight.now.round
    reversal = fighting.move_on(tx, fight, rules.next_turn(tx.game.pack, fight.order, fight.now, leaving))
    if fight.now.round == last_round:
        return reversal, []
    return reversal, [saving.entry(tx, Result(KIND, f"Round {fight.now.round} begins"))]


def join(tx: CampaignTransaction, fight_id: int, picked: Sequence[int]) -> Fight | WhoJoins:
    """A player brings in their own, and a referee any player's. With several to choose from, it asks."""
    fight = _loaded(tx, fight_id)
    allowed = [listed for listed in party.with_hirelings(tx) if tx.is_referee or listed.user_id == tx.caller.user_id]
    if not allowed:
        raise Refusal("You have no character in play to join with. /enlist starts one.")
    candidates = [listed for listed in allowed if not fight.has(listed.id) and (not picked or listed.id in picked)]
    if not candidates:
        raise Refusal("Everyone whom you could bring in is in the fight already. A referee adds foes with /fight.")
    if len(candidates) > 1 and not picked:
        return WhoJoins(fight, candidates)
    return _bring_in(tx, fight, characters.these(tx.db, [listed.id for listed in candidates]), "joining the fight")


def leave(tx: CampaignTransaction, fight_id: int, picked: Sequence[int]) -> Fight | WhoLeaves:
    """A player takes out their own, and a referee anyone. With several to choose from, it asks."""
    fight = _loaded(tx, fight_id)
    allowed = [fighter for fighter in fight.order if tx.is_referee or fight.player_of(fighter) == tx.caller.user_id]
    leaving = [fighter for fighter in allowed if not picked or fighter.place in picked]
    if not leaving:
        raise Refusal("Nobody whom you could take out is in the fight. Join brings a character in.")
    if len(leaving) > 1 and not picked:
        return WhoLeaves(fight, leaving)
    reversals: list[Reversal] = []
    new_round: list[Entry] = []
    if fight.acting in leaving:
        turn_back, new_round = _next_turn(tx, fight, leaving)
        reversals.append(turn_back)
    entries = []
    for fighter in leaving:
        gone = structs.replace(fighter.entrant.standing, has_left=True)
        reversals.append(fighting.set_standing(tx, fight, fighter, gone))
        name, stored = fighter.character.name, fight.sheets.get(fighter.place)
        entries.append(fighting.entry_about(tx, Result(KIND, "Leaves the fight"), name, stored))
    saving.log_change(tx, entries + new_round, "leaving the fight", reversals)
    return fight


def end(tx: CampaignTransaction, fight_id: int) -> Fight:
    tx.require_referee("end a fight")
    fight = _loaded(tx, fight_id)
    reversal = fighting.move_on(tx, fight, structs.replace(fight.now, is_over=True))
    saving.undoable(tx, saving.entry(tx, Result(LOG, "Log"), text=_summary(fight)), "the end of the fight", reversal)
    return fight


def _summary(fight: Fight) -> str:
    faced = [fighter for fighter in fight.everyone if fight.player_of(fighter) is None]
    if not faced:
        return f"A fight ended in round {fight.now.round}."
    by_entry = sorted(faced, key=lambda fighter: fighter.place)
    names = _foes_in_words([fighter.entrant.foe or fight.sheets[fighter.place] for fighter in by_entry])
    down = sum(not rules.can_act(fight.game.pack, fighter) for fighter in faced)
    return f"A fight against {names} ended in round {fight.now.round}, with {down} of {len(faced)} down."


# Autocomplete


def npc_names(tx: CampaignTransaction, typed: str) -> list[str]:
    if not tx.is_referee:
        return []
    found = characters.names(tx.db, tx.campaign.id, with_hidden=True, containing=typed, statuses=IN_PLAY, limit=100)
    return list(dict.fromkeys(listed.name for listed in found if listed.user_id is None))
