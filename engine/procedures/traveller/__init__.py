"""Classic Traveller's careers, for Book 1 and for Citizens of the Imperium."""

from engine.character import Character
from engine.dice import Throw
from engine.game import Game, Procedure, Section
from engine.procedures import terms
from engine.procedures.traveller import aging, service
from engine.procedures.traveller.schema import TravellerPack, TravellerTurn
from engine.rulebook import numbered
from engine.turn import start_play


class Traveller(Procedure[TravellerPack]):
    pack_type = TravellerPack

    def begin(self, turn: TravellerTurn) -> None:
        turn.character.attributes = turn.roll_attributes()
        turn.then(service.apply, start_play)

    def birthday(self, turn: TravellerTurn) -> None:
        if aging.falls_due(turn.pack, turn.character.age):
            turn.then(aging.aging_in_play.of(count=turn.character.age))

    def honours(self, game: Game[TravellerPack], character: Character) -> list[str]:
        scores = character.attributes | character.skills
        career = game.pack.careers.get(character.career or "")
        titles = []
        for ladder in (*game.pack.honours.values(), career.honours if career else []):
            earned = [
                honour.title
                for honour in ladder
                if all(scores.get(name, 0) >= least for name, least in honour.needs.items())
            ]
            titles += earned[-1:]
        return [title for title in titles if title != character.rank_title]

    def throws(self, turn: TravellerTurn, career: str) -> list[Throw]:
        return terms.career_throws(turn, turn.pack.careers[career])

    def career_rules(self, game: Game[TravellerPack], career: str) -> list[Section]:
        pack, rules = game.pack, game.pack.careers[career]
        later = pack.later_term_rolls if rules.later_term_rolls is None else rules.later_term_rolls
        throws = terms.throws_section(
            rules,
            f"Reenlist: {rules.reenlist}; 12 forces a term",
            "Leaving before retirement needs that throw too" if rules.needs_release else "",
            f"Skill rolls: {pack.first_term_rolls} in the first term, then {later} a term",
            f"Starts at age {rules.start_age}" if rules.start_age else "",
            f"Refusal {'means the draft' if rules.drafts else 'leaves the other careers open'}",
            f"Ranks: {numbered(rank or 'untitled' for rank in rules.ranks)}" if rules.ranks else "",
        )
        bonus = pack.cash_skill + (" or retirement" if rules.retired_cash_bonus else "")
        muster = [
            f"Benefits (+1 from rank {pack.benefit_rank}): {numbered(rules.muster.benefits)}",
            f"Cash (+1 with {bonus}): {numbered(f'{pack.currency}{cash:,}' for cash in rules.muster.cash)}",
            f"Extra rolls by rank: {numbered(f'+{rolls}' for rolls in rules.rank_rolls or pack.rank_rolls)}",
            f"Pension after {pack.retire_after} terms" if rules.pension else "No pension",
        ]
        return [throws, Section("Mustering out", rules.muster.source, muster)]

    def topics(self, game: Game[TravellerPack]) -> dict[str, list[Section]]:
        pack = game.pack
        lines = [
            f"From {band.age}: "
            + ", ".join(f"{name} {rule.target}+ or {-rule.loss}" for name, rule in band.throws.items())
            for band in pack.aging.bands
        ]
        lines.append(f"Thrown every {pack.term_years} years. At 0, throw {pack.aging.crisis}+ to recover to 1, or die.")
        return {
            "Aging": [Section("Aging", pack.aging.source, lines)],
            "Draft": [Section("The draft", pack.source, [numbered(pack.draft), "No commission in term 1."])],
        }


PROCEDURE = Traveller()
