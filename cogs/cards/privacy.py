"""A member's own data."""

from collections.abc import Sequence

from cogs.cards.card import Card, Colour, question
from cogs.cards.controls import Click, Style, button
from cogs.cards.host import Host, host_lines
from cogs.cards.markup import bold, bullet, dotted, heading, hint
from data.actions.privacy import Holding
from engine.words.grammar import plural


def holdings_card(holdings: Sequence[Holding], host: Host) -> Card:
    body = [
        dotted(
            bold(held.campaign),
            plural(held.characters, "character"),
            f"{held.entries:,} on record",
            held.referee and "named referee",
        )
        for held in holdings
    ]
    policy = (
        "The bot keeps your Discord id with your characters, rolls, labels and reasons. It reads no message "
        "unless asked to import it, and shares nothing outside the campaign. /privacy export gives you a copy, "
        "and /privacy forget removes you."
    )
    return Card(
        [heading("Your data")], body or ["Nothing of yours is stored."], [hint(policy), *host_lines(host)], private=True
    )


def forget_card() -> Card:
    lines = [
        "This removes your id, your characters, and your labels and reasons, in every server. It cannot be undone.",
        bold("What stays"),
        bullet("Your dice, as nobody's, so that the numbering has no gaps."),
        bullet("A character that you made and that a referee or another player has now."),
        bullet("A character that was handed to you. They go back to the referees."),
        bullet("A monthly check or a request that you have rolled for. It stays used."),
        bullet("What you wrote for the group, such as house rules or gear that you gave away."),
        bold("What it cannot reach"),
        bullet("Messages already posted. A moderator can delete those."),
        bullet("What other people wrote about you."),
        bullet("Exports already downloaded, and the host's backups until they are replaced."),
        hint("/privacy export gives you a copy first."),
    ]
    return question("Forget you?", lines, button("Forget me", Click.FORGET.of(0), Style.DANGER), colour=Colour.BAD)
