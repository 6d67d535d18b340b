"""After the internship: benefits, the weapon and vehicle shops, and permits."""

from typing import Any

from msgspec import Struct

from engine.core import gains
from engine.core.character import Chapter, Character, Step
from engine.core.prompts import Option, Prompt, made_once
from engine.core.steps import StepBook
from engine.effects import ChoiceOpened
from engine.games.roadworld.schema import PERMIT, VEHICLES, WEAPONS, RoadTurn, RoadworldPack, Weapon
from engine.words.grammar import money, plural

BENEFITS = Chapter("benefits")
steps = StepBook()


@steps.automatic("roadworld.benefits")
def benefits(turn: RoadTurn, step: Step) -> None:
    if turn.character.terms:
        turn.open_chapter(BENEFITS)
        turn.then(benefit_rolls.of(count=turn.character.terms), shop.of(WEAPONS), shop.of(VEHICLES), name_issuer)


@steps.decision("roadworld.benefit_rolls")
def benefit_rolls(turn: RoadTurn, step: Step) -> Prompt | None:
    left = step.count
    if not left:
        return None

    def roll(turn: RoadTurn, option: Option[int]) -> None:
        turn.then(benefit_rolls.of(count=left - option.subject))
        for _ in range(option.subject):
            _roll_benefit(turn)

    options = [Option("all", f"Roll all {left}", roll, left, aliases=("all", "roll all"))] if left > 1 else []
    options.append(Option("one", "Roll one", roll, 1, auto=left == 1, aliases=("roll", "benefit")))
    note = "Each year served gives one. Points are pooled, and spent after the last roll."
    return Prompt(f"Roll for benefits ({plural(left, 'roll')} left).", options, note=note, always_ask=True)


def _roll_benefit(turn: RoadTurn) -> None:
    pack = turn.pack
    roll = turn.roll("benefit", "Benefit", pack.table_die)
    cell = pack.careers[turn.character.career or ""].benefits[roll.total - 1]
    if cell in pack.sums:
        roll.effects = (gains.pay(turn, pack.sums[cell]),)
    elif cell in (WEAPONS, VEHICLES):
        roll.effects = (ChoiceOpened(cell),)
        _roll_points(turn, cell)
    elif cell == PERMIT:
        roll.effects = (ChoiceOpened(cell),)
        _roll_permit(turn)
    else:
        roll.outcome = cell


def _roll_points(turn: RoadTurn, purse: str) -> None:
    pack, held = turn.pack, turn.state.points
    roll = turn.roll("benefit", purse, pack.table_die)
    points = (pack.weapon_points if purse == WEAPONS else pack.vehicle_points).rows[roll.total - 1]
    held[purse] = held.get(purse, 0) + points
    roll.outcome = f"+{points}, now {held[purse]}"


def _roll_permit(turn: RoadTurn) -> None:
    pack = turn.pack
    roll = turn.roll("benefit", PERMIT, pack.table_die)
    permit = f"{pack.permits.rows[roll.total - 1]} permit"
    if permit in turn.character.possessions and not pack.permit_scopes[permit].issuer:
        roll.outcome = f"{permit} again, which is lost"
    else:
        roll.effects = (gains.give(turn, permit),)


# The shops


def covered(pack: RoadworldPack, character: Character, weapon: Weapon) -> bool:
    return any(f"{scope} {weapon.permit} permit" in character.possessions for scope in pack.permits.scopes)


def describe_weapon(pack: RoadworldPack, weapon: Weapon) -> str:
    return _description(weapon, pack.currency, *pack.street_price)


def _description(weapon: Weapon, currency: str, *street_price: int) -> str:
    low, high = (money(currency, price * weapon.cost) for price in street_price)
    return ", ".join(filter(None, [f"street price {low} to {high}", weapon.ammunition]))


class Ware(Struct, frozen=True, cache_hash=True):
    name: str
    purse: str
    cost: int
    shelf: str
    about: str
    remark: str


def _wares(turn: RoadTurn, purse: str) -> list[Ware]:
    character, pack = turn.character, turn.pack
    if purse == VEHICLES:
        return [Ware(name, purse, v.cost, v.kind, v.about, v.about) for name, v in pack.vehicles.items()]
    one_of_each_kind = {weapon.permit: weapon for weapon in pack.weapons.values()}
    permitted = {kind: covered(pack, character, weapon) for kind, weapon in one_of_each_kind.items()}
    return [
        _weapon(
            name, weapon, permitted[weapon.permit], name in character.possessions, pack.currency, *pack.street_price
        )
        for name, weapon in pack.weapons.items()
    ]


@made_once
def _weapon(name: str, weapon: Weapon, is_permitted: bool, is_held: bool, currency: str, *street_price: int) -> Ware:
    about = ("" if is_permitted else "no permit, ") + _description(weapon, currency, *street_price)
    each = " each" if weapon.ammunition[:1].isdigit() and is_held else ""
    return Ware(name, WEAPONS, weapon.cost, f"{weapon.permit.capitalize()} weapons", about, weapon.ammunition + each)


def _auto_plays_choice(turn: RoadTurn, wares: list[Ware], points: int) -> list[str]:
    """Choosing evenly would spend a career's points on a heap of mopeds.

    So it takes one of the two best things that its profession prefers, and anything else only rather than leave
    with nothing.
    """
    owned, prefers = turn.character.possessions, turn.pack.careers[turn.character.career or ""].prefers
    within_reach = [ware for ware in wares if ware.cost <= points and ware.name not in owned]
    wanted = [ware for ware in within_reach if ware.name in prefers or ware.shelf in prefers]
    if not wanted and not any(ware.name in owned for ware in wares):
        wanted = within_reach
    return [ware.name for ware in sorted(wanted, key=lambda ware: ware.cost)[-2:]]


@steps.decision("roadworld.shop")
def shop(turn: RoadTurn, step: Step) -> Prompt:
    name, purse = turn.character.name, step.subject
    points, wares = turn.state.points.get(purse, 0), list(_wares(turn, purse))
    best = _auto_plays_choice(turn, wares, points)
    options = [_for_sale(ware, min(points, ware.cost), ware.name in best) for ware in wares]
    can_buy = any(ware.cost <= points for ware in wares)
    warning = f"Unspent {purse.lower()} are lost for good, and {name} has {points}." if can_buy else ""
    done = Option("done", "Done", _leave_shop, purse, auto=not best, aliases=("finish", "skip"), warning=warning)
    note = "Points left over when you are done are lost."
    note += " A weapon comes with only the ammunition shown." if purse == WEAPONS else ""
    return Prompt(f"Spend {purse.lower()} ({points} left).", [*options, done], note=note)


@made_once
def _for_sale(ware: Ware, to_spend: int, auto: bool) -> Option[Any]:
    too_dear = (
        f"{ware.name} costs {plural(ware.cost, 'point')}, with {to_spend} to spend." if ware.cost > to_spend else ""
    )
    return Option(ware.name, ware.name, _buy, ware, None, f"{ware.cost} pt: {ware.about}", too_dear, auto, ware.shelf)


def _buy(turn: RoadTurn, option: Option[Ware]) -> None:
    ware = option.subject
    turn.state.points[ware.purse] -= ware.cost
    bought = gains.give(turn, ware.name, ware.remark)
    turn.note("Bought", bought, outcome=f"{ware.name} for {plural(ware.cost, 'point')}")
    turn.then(shop.of(ware.purse))


def _leave_shop(turn: RoadTurn, option: Option[str]) -> None:
    if left := turn.state.points.pop(option.subject, 0):
        turn.note(option.subject, outcome=f"{left} left unspent")


# Permits


@steps.decision("roadworld.issuer")
def name_issuer(turn: RoadTurn, step: Step) -> Prompt | None:
    held, named = turn.character.possessions, turn.state.issuers
    for permit in dict.fromkeys(f"{row} permit" for row in turn.pack.permits.rows):
        if turn.pack.permit_scopes[permit].issuer and len(named.get(permit, ())) < held.get(permit, 0):
            return _issuer_prompt(turn, permit)
    return None


def _issuer_prompt(turn: RoadTurn, permit: str) -> Prompt:
    def option(issuer: str) -> Option[str]:
        return Option(issuer, issuer, _issue, permit)

    scope, named = turn.pack.permit_scopes[permit], turn.state.issuers.get(permit, ())
    unused = [issuer for issuer in scope.issuers if issuer not in named] or scope.issuers
    note = f"{scope.protects} To name your own {scope.issuer}, give it to /next as the choice."
    question = f"{permit}: which {scope.issuer}?"
    return Prompt(question, list(map(option, unused)), note=note, always_ask=True, own_words=option)


def _issue(turn: RoadTurn, option: Option[str]) -> None:
    permit = option.subject
    named = turn.state.issuers.setdefault(permit, [])
    remark = turn.character.remarks.get(permit, "")
    if option.name not in named:
        remark = f"{remark}, {option.name}" if remark else option.name
    named.append(option.name)
    turn.note(permit, gains.give(turn, permit, remark, count=0), outcome=option.name)
    turn.then(name_issuer)
