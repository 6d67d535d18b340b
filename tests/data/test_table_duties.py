"""The schema, held to what data/store/sql/tables.py declares of it."""

from contextlib import closing

import pytest

from data.store import files
from data.store.sql.duties import LeftOut, OwnSection, Rows
from data.store.sql.tables import TABLES
from tests.new_database import make_a_database

WHERE = "in data/store/sql/tables.py"


@pytest.fixture
def db(database):
    make_a_database(database)
    with closing(files.open_writer(database)) as opened:
        yield opened


def neglected_duties(db):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    names = [name for (name,) in db.execute(query)]
    for name in TABLES.keys() - names:
        yield f"{name} is declared {WHERE}, but there is no such table."
    for name in names:
        if name not in TABLES:
            yield f"Exports and forgetting: declare the table {name} {WHERE}."
            continue
        columns = dict(db.execute("SELECT name, type FROM pragma_table_info(?)", (name,)))
        keys = db.execute('SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', (name,)).fetchall()
        yield from neglected_in_exports(name, columns, keys)
        yield from neglected_in_forgetting(name, columns, keys)
        yield from neglected_in_erasing(db, name, columns, keys)


def neglected_in_exports(name, columns, keys):
    export = TABLES[name].export
    match export:
        case LeftOut():
            return
        case OwnSection():
            covered = {*export.columns, *export.left_out}
        case Rows():
            covered = set(export.shape(name).columns)
            for column, parent, _ in keys:
                if export.shape(name).id_columns.get(column) != parent:
                    yield f"Exports: {name}.{column} has to be renumbered. Name it in `ids` {WHERE}."
                if list(TABLES).index(parent) > list(TABLES).index(name):
                    yield f"Exports: put {name} after {parent} {WHERE}."
    for column in columns.keys() - covered:
        yield f"Exports: {name}.{column} does not travel. Export it, or name it in `left_out` {WHERE}."
    for column in covered - columns.keys():
        yield f"Exports: {name}.{column} is declared {WHERE}, but there is no such column."


def neglected_in_forgetting(name, columns, keys):
    table = TABLES[name]
    declared = {*table.members, *table.member_lists, *table.characters, *table.personal, *table.impersonal}
    foreign_keys = {column for column, _, _ in keys}
    for column, kind in columns.items():
        may_hold_someone = kind != "INTEGER" or column.endswith(("_id", "_by"))
        if may_hold_someone and column not in declared | foreign_keys:
            yield f"Forgetting: {name}.{column} could hold a member or a character. Say what becomes of it {WHERE}."
        if column.endswith("user_id") and column not in table.members:
            yield f"Forgetting: {name}.{column} holds a member. Name it in `members` {WHERE}."
    for column in declared - columns.keys():
        yield f"Forgetting: {name}.{column} is declared {WHERE}, but there is no such column."
    for column, _, on_delete in keys:
        if on_delete not in ("CASCADE", "SET NULL"):
            yield f"Forgetting: the foreign key {name}.{column} needs ON DELETE CASCADE or SET NULL."


def neglected_in_erasing(db, name, columns, keys):
    """A table that nothing cascades to would outlast its campaign."""
    query = "SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND sql LIKE ?"
    emptied_by_trigger = db.execute(query, (f"%AFTER DELETE%DELETE FROM {name}%",)).fetchone()
    cascades = any(on_delete == "CASCADE" for _, _, on_delete in keys)
    if "campaign_id" in columns and not (cascades or emptied_by_trigger):
        yield f"Deleting a campaign: {name}.campaign_id needs REFERENCES campaigns ON DELETE CASCADE."
    if TABLES[name].campaign == "campaign_id" and "campaign_id" not in columns:
        yield f"Forgetting: {name} has no campaign_id. Say how to find a row's `campaign` {WHERE}."


def test_every_table_and_column_is_exported_and_forgotten_or_says_why_not(db):
    neglected = list(neglected_duties(db))
    assert not neglected, "\n".join(neglected)


@pytest.mark.parametrize(
    ("mistake", "duty"),
    [
        ("CREATE TABLE ships (name TEXT)", "Exports and forgetting: declare the table ships"),
        ("ALTER TABLE months ADD COLUMN weather INTEGER", "Exports: months.weather does not travel"),
        ("ALTER TABLE spent_tries ADD COLUMN times INTEGER", "Exports: spent_tries.times does not travel"),
        ("ALTER TABLE cards ADD COLUMN posted_by INTEGER", "Forgetting: cards.posted_by could hold"),
        ("ALTER TABLE cards ADD COLUMN caption TEXT", "Forgetting: cards.caption could hold"),
        ("ALTER TABLE cards ADD COLUMN about INTEGER REFERENCES characters", "Forgetting: the foreign key cards.about"),
        ("ALTER TABLE facts ADD COLUMN campaign_id INTEGER", "Deleting a campaign: facts.campaign_id"),
        ("DROP TABLE departures", "departures is declared"),
    ],
)
def test_a_neglected_duty_is_named(db, mistake, duty):
    db.execute(mistake)
    assert any(line.startswith(duty) for line in neglected_duties(db))
