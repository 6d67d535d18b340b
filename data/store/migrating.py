"""Bringing a database up to date, in one transaction."""

import sqlite3
from functools import cache
from importlib import resources
from itertools import groupby

import msgspec

from data.rules import rulesets
from data.store.sql import Db, forgetting, record, to_json
from engine import upgrades
from engine.campaign.holdings import moved_between, opening_balance
from engine.core import patches
from engine.core.character import Character
from engine.errors import Refusal

_decode = msgspec.json.decode
_sheet = msgspec.json.Decoder(Character).decode


@cache
def scripts() -> list[str]:
    """One script for each format. Files that start with the same number are parts of one."""
    files = [file for file in (resources.files("data") / "migrations").iterdir() if file.name.endswith(".sql")]
    files.sort(key=lambda file: file.name)
    formats = groupby(files, key=lambda file: file.name.partition("_")[0])
    return ["\n".join(file.read_text(encoding="utf-8") for file in parts) for _, parts in formats]


def migrate(db: Db, version: int, application_id: int) -> None:
    """If it fails, the file is as it was."""
    every_script = scripts()
    db.create_function("anonymous_roll", 1, forgetting.anonymous)
    db.create_function("format_2_sheet", 1, lambda sheet: to_json(upgrades.sheet(_decode(sheet))))
    db.create_function("format_2_roll", 1, lambda roll: to_json(upgrades.roll(_decode(roll))))
    db.create_function("format_2_chapter", 3, _chapter)
    db.create_function("moved_between", 2, lambda old, new: to_json(moved_between(_sheet(old), _sheet(new))))
    db.create_function("sheet_patch", 2, lambda later, old: to_json(patches.between(_sheet(later), _sheet(old))))
    db.create_function("words_of", 2, record.words_of_stored)
    db.create_function("opening_balance", 3, _opening_balance)
    # Setting the version even when it is unchanged proves at start that the file can be written.
    marks = f"PRAGMA application_id={application_id}; PRAGMA user_version={len(every_script)};"
    try:
        db.executescript("\n".join(["BEGIN IMMEDIATE;", *every_script[version:], marks]))
        if version < len(every_script) and db.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.IntegrityError("the upgrade would leave rows that refer to nothing")
    except sqlite3.Error:
        db.rollback()
        raise
    db.commit()


def _chapter(title: str, roll: str, ruleset: str) -> str:
    return to_json(upgrades.chapter(title, _decode(roll), ruleset))


def _opening_balance(cash: int, ruleset: str, house_rules: str | None) -> str:
    try:
        currency = rulesets.load(ruleset, house_rules).pack.currency
    except Refusal:  # The host has removed that pack, which must not stop every other campaign's upgrade.
        currency = ""
    return to_json(opening_balance(cash, currency))
