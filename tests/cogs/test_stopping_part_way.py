"""A long job that fails says exactly how much of it was saved."""

import sqlite3
from itertools import count

import pytest

from data.actions import payday
from data.store import connections
from data.store.sql import characters, forgetting, months


@pytest.fixture
async def party(table):
    await table.play("traveller")
    await table.alice.bring("Mara")
    await table.bob.bring("Jo")
    await table.referee.slash("money regular", name="Wages", amount="10", to="Mara")
    table.roll_freely()
    return table


def disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


def fail_at(monkeypatch, module, name, number, error):
    """The call with this number is the one that fails, once."""
    calls, function = count(1), getattr(module, name)

    def failing(*arguments):
        if next(calls) == number:
            raise error
        function(*arguments)

    monkeypatch.setattr(module, name, failing)


def commit_every_piece(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(connections, "perf_counter", lambda: next(ticks) * connections.BATCH_SECONDS * 0.6)


@pytest.fixture(autouse=True)
def whole_months(monkeypatch):
    monkeypatch.setattr(connections, "PIECE_SECONDS", 60)


async def test_downtime_on_a_disk_that_fills_says_which_months_ran(party, monkeypatch):
    commit_every_piece(monkeypatch)
    fail_at(monkeypatch, months, "add_check", 11, disk_full())
    reply = await party.referee.slash("month downtime", months=26)
    assert reply.private
    assert "disk is full" in reply.text
    assert "5 of the 26 months ran: I closed and paid months 1 to 5, which leaves 21 to run." in reply.text
    assert "Nothing was" not in reply.text
    assert await party.referee.ledger("Mara") == 50
    assert await party.date() == "141-1105"


async def test_months_that_were_lost_with_the_failed_commit_are_not_counted(party, monkeypatch):
    monkeypatch.setattr(connections, "BATCH_SECONDS", 60)
    fail_at(monkeypatch, months, "add_check", 11, disk_full())
    assert "Nothing was rolled or changed" in await party.referee.refused("month downtime", months=26)


async def test_a_fault_of_the_bots_own_keeps_the_months_before_it(party, monkeypatch, logged_errors):
    fail_at(monkeypatch, months, "add_check", 4, ValueError())
    assert "I closed and paid month 1, which leaves 2" in (await party.referee.slash("month downtime", months=3)).text
    assert await party.referee.ledger("Mara") == 10
    assert "Incident" in logged_errors.pop()


async def test_a_month_that_stops_among_its_checks_says_how_many_were_made(party, monkeypatch):
    monkeypatch.setattr(connections, "PIECE_SECONDS", -1)
    commit_every_piece(monkeypatch)
    fail_at(monkeypatch, months, "add_check", 4, disk_full())
    reply = await party.referee.slash("month downtime", months=3)
    assert "leaves 2 to run. Month 2 is still open: 1 of 2 checks were made." in reply.text
    assert "Yet to roll: Jo" in (await party.bob.slash("month status")).text
    await party.close_month()
    assert await party.referee.ledger("Mara") == 20


@pytest.fixture
async def month_13(party, monkeypatch):
    """Open, with two pensions and two wages due at its close, each of which is saved by itself."""
    for name in ("Mara", "Jo"):
        await party.edit(name, "Pension", "1000")
    await party.referee.slash("month downtime", months=12)
    await party.referee.slash("money regular", name="Wages", amount="7", to="Jo")
    await party.referee.slash("month open", services="none")
    await party.referee.slash("month roll")
    monkeypatch.setattr(connections, "PIECE_SECONDS", -1)
    commit_every_piece(monkeypatch)
    return party


async def balances(table):
    return [await table.referee.ledger(name) for name in ("Mara", "Jo")]


@pytest.mark.parametrize(
    ("failing", "how_far", "paid"),
    [(2, "1 of 2 birthdays were kept", [1120, 0]), (4, "1 of 2 regular payments were made", [1130, 1000])],
)
async def test_a_close_that_stops_among_its_payments_is_finished_without_paying_twice(
    month_13, monkeypatch, failing, how_far, paid
):
    fail_at(monkeypatch, characters, "save_holdings", failing, disk_full())
    stopped = await month_13.referee.slash("month close")
    assert f"Month 13 is still open: {how_far}. /month close finishes it." in stopped.text
    assert await balances(month_13) == paid
    await month_13.close_month()
    assert await balances(month_13) == [1130, 1007]


async def test_a_reopening_that_stops_among_its_pensions_is_finished_without_taking_twice(month_13, monkeypatch):
    await month_13.close_month()
    fail_at(monkeypatch, characters, "save_holdings", 4, disk_full())
    stopped = await month_13.referee.slash("month reopen")
    assert "Month 13 is still closed: its regular payments and 1 of its 2 pensions were taken back." in stopped.text
    assert await balances(month_13) == [120, 1000]
    assert "Month 13 is open" in (await month_13.referee.slash("month reopen")).text
    assert await balances(month_13) == [120, 0]


async def test_the_board_shows_the_checks_that_were_saved_before_the_stop(party, monkeypatch):
    board = (await party.referee.slash("month open", services="none")).card
    monkeypatch.setattr(connections, "PIECE_SECONDS", -1)
    commit_every_piece(monkeypatch)
    fail_at(monkeypatch, months, "add_check", 2, disk_full())
    assert "1 of 2 checks were made" in (await party.referee.slash("month roll")).text
    assert "Yet to roll: Jo" in board.text


async def test_a_forgetting_that_stops_takes_the_erased_character_off_the_board(party, monkeypatch):
    board = (await party.referee.slash("month open", services="none")).card
    commit_every_piece(monkeypatch)
    fail_at(monkeypatch, forgetting, "forget_in_campaign", 1, disk_full())
    assert "partly forgotten" in (await party.alice.click(await party.alice.slash("privacy forget"), "Forget")).text
    assert "Yet to roll: Jo" in board.text


async def test_a_check_made_after_a_close_has_stopped_is_not_left_lapsed(party, monkeypatch):
    await party.referee.slash("month open", services="none")
    monkeypatch.setattr(connections, "PIECE_SECONDS", -1)
    commit_every_piece(monkeypatch)
    fail_at(monkeypatch, payday, "note_at_close", 2, disk_full())
    assert "Month 1 is still open" in (await party.close_month()).text
    await party.alice.slash("advance")
    assert "Lapsed: Jo" in (await party.close_month()).text.splitlines()
