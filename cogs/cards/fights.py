"""A fight's board, the questions that its buttons ask, and a foe's wounds."""

from cogs.cards import marks, rolls
from cogs.cards.card import Card, Colour
from cogs.cards.controls import CANCEL, Click, Component, Style, button, entry, menu, pages, rows
from cogs.cards.markup import bold, code, dotted, heading, hint, small, struck
from cogs.cards.wounds import fatal_card
from data.actions.fights import WhoJoins, WhoLeaves
from data.actions.foes import FoeChanged
from data.scope.fighting import Fight
from engine.campaign import fight as rules
from engine.campaign import wounds
from engine.campaign.fight import Fighter, Moment
from engine.core.character import Character
from engine.core.pack import Pack
from engine.text import effects, sheet
from engine.words.grammar import plural

ACTING, OURS, THEIRS = "👉", "🔹", "🔸"
MOST_MENUS = 4


def fight_card(fight: Fight) -> Card:
    if fight.now.is_over:
        lasted = hint(f"It lasted {plural(fight.now.round, 'round')}, and is in the log. Wounds stay until /heal.")
        return Card([heading(f"{marks.FIGHT} The fight is over")], [lasted], colour=Colour.QUIET)
    acting = fight.acting
    whose = f"{acting.character.name}'s turn" if acting else "Nobody is in the fight"
    card = Card([heading(f"{marks.FIGHT} {dotted(f'Round {fight.now.round}', whose)}")], colour=Colour.BAD)
    for fighter in fight.order:
        card.body += _lines(fight, fighter, is_acting=fighter is acting)
    if acting and len(fight.foes) == len(fight.order):
        card.foot.append("None of the party is in it. Press Join.")
    if fight.now == Moment():
        card.foot.append(hint("Name a foe in /wound to hit them. A referee can name one in /check too."))
    here = (fight.campaign_id, fight.id)
    card.controls = rows(
        button("Next turn", Click.FIGHT_TURN.of(*here, fight.stamp), Style.PRIMARY),
        button("Join", Click.FIGHT_JOIN.of(*here)),
        button("Leave", Click.FIGHT_LEAVE.of(*here)),
        button("End", Click.FIGHT_END.of(*here), Style.DANGER),
    )
    return card


def _lines(fight: Fight, fighter: Fighter, is_acting: bool) -> list[str]:
    """The throw for the order is shown in full until the turn is next passed."""
    pack, character, entrant = fight.game.pack, fighter.character, fighter.entrant
    is_foe = fight.player_of(fighter) is None
    side = THEIRS if is_foe else OURS
    mark = ACTING if is_acting else side
    name = bold(character.name) if rules.can_act(pack, fighter) else struck(character.name)
    lead = dotted(f"{mark} {code(f'{entrant.throw.total:2}')} {name}", is_foe and "foe", _state(pack, character))
    is_new = entrant.joined_at == fight.now
    waiting = wounds.unplaced(character)
    scores = _scores(pack, character, all_of_them=is_new and entrant.foe is not None)
    details = [dotted(scores, waiting and f"{waiting} damage to place"), rolls.dice_of(entrant.throw) if is_new else ""]
    return [lead, *(small(detail) for detail in details if detail)]


def _state(pack: Pack, character: Character) -> str:
    if character.status != "in_play":
        return sheet.status(character)
    return wounds.condition(pack, character) or ("down" if wounds.is_down(pack, character) else "")


def _scores(pack: Pack, character: Character, all_of_them: bool) -> str:
    """Those that are hurt, as "Str 3/7". A new foe's are all shown, so that the referee sees how they were read."""
    parts = []
    for name in dict.fromkeys([*pack.wounds.attributes, *character.wounds]):  # A wound outlasts a change of rules.
        short, whole = pack.attributes[name].short, character.attributes.get(name, 0)
        if name in character.wounds:
            parts.append(f"{short} {character.current(name)}/{whole}")
        elif all_of_them:
            parts.append(f"{short} {whole}")
    return marks.marked(marks.WOUND if character.wounds else "", ", ".join(parts))


def who_card(asked: WhoJoins | WhoLeaves) -> Card:
    match asked:
        case WhoJoins():
            title, click = "Who joins the fight?", Click.FIGHT_JOIN
            entries = [entry(listed.name, listed.id) for listed in asked.candidates]
        case WhoLeaves():
            title, click = "Who leaves the fight?", Click.FIGHT_LEAVE
            pack = asked.fight.game.pack
            entries = [entry(one.character.name, one.place, _state(pack, one.character)) for one in asked.candidates]
    here = (asked.fight.campaign_id, asked.fight.id)
    parts = pages(entries)
    menus: list[Component] = [
        menu("Choose one or more", click.of(*here, page), part, most=len(part))
        for page, part in enumerate(parts[:MOST_MENUS])
    ]
    card = Card([heading(title)], controls=menus + rows(CANCEL), private=True)
    if len(parts) > MOST_MENUS:
        card.body.append(small("There are more than fit here. Their players can press Join."))
    return card


def foe_cards(changed: FoeChanged) -> list[Card]:
    """Nothing of a hidden character's sheet is shown but their wounds."""
    game, character = changed.game, changed.character
    title = dotted(character.name, _state(game.pack, character) or ("wounded" if character.wounds else "unhurt"))
    card = Card([heading(title)])
    results = [entry.result for entry in changed.entries]
    for result in results:
        if result.effects:
            card.body.append(marks.marked(marks.of(result), effects.outcome(result)))
    card.body += [small(rolls.line(result)) for result in results if not result.effects]
    if any(marks.of(result) == marks.WOUND for result in results):
        card.colour = Colour.BAD
    if changed.stored and wounds.are_fatal(game.pack, character):
        return [card, fatal_card(changed.stored)]
    return [card]
