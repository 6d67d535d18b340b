"""What the worker processes run. A job takes the rules by name, since a pack does not travel well."""

import io
import secrets
import zipfile
from collections.abc import Sequence

from cogs.ui import odds
from cogs.ui.card import UPLOAD_LIMIT, Card
from data import privacy
from data.actions import history
from data.models import Entry, Filter
from data.rulesets import Rules
from data.visit import Visit
from engine import npc, statblock
from engine.character import Character


def forecast(rules: Rules, character: Character | None, career: str | None) -> Card:
    game, seed = rules.load(), secrets.randbits(64)
    return (
        odds.comparison_card(game, character, seed)
        if career is None
        else odds.career_card(game, character, career, seed)
    )


def npcs(rules: Rules, career: str | None, terms: int | None, skill: str | None, count: int) -> list[Character]:
    return npc.search(rules.load(), career, terms, skill, count, secrets.randbits(64))


def read(rules: Rules, text: str) -> list[statblock.Reading]:
    return statblock.read(rules.load(), text)


def pdf(rules: Rules, character: Character, story: Sequence[Entry]) -> bytes:
    from cogs.media.pdf import render

    return render(rules.load(), character, story)


def history_csv(visit: Visit, wanted: Filter) -> tuple[str, bytes]:
    return _zipped_if_large("history.csv", history.as_csv(visit, wanted))


def member_data(visit: Visit) -> tuple[str, bytes]:
    return _zipped_if_large("my-lifepath-data.json", privacy.export(visit))


def _zipped_if_large(name: str, content: bytes) -> tuple[str, bytes]:
    if len(content) <= UPLOAD_LIMIT:
        return name, content
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return f"{name}.zip", out.getvalue()
