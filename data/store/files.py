"""The database as a file: opening, checking and copying it."""

import glob
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from data.store import migrating
from data.store.errors import UnusableDatabase

APPLICATION_ID = 0x4C696665  # "Life"
BUSY_SECONDS = 5
OLDEST_SQLITE = (3, 35)
IMPORT_UNDER_WAY = ".import-"
"""What follows the database's name in those of an import's files."""
_WAY_BACK = "Stop the bot, and put a good copy back with lifepath restore."


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot {doing}: {error}.") from error


@contextmanager
def using(path: Path) -> Iterator[None]:
    """The same for the bot's own database, with the way forward if it is damaged."""
    with explained(f"use the database {path}"):
        try:
            yield
        except sqlite3.Error as error:
            if _is_damage(error):
                raise UnusableDatabase(f"Cannot use the database {path}: {error}. {_WAY_BACK}") from error
            raise


def _is_damage(error: sqlite3.Error) -> bool:
    """An error that we raise ourselves has no code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_writer(path: Path, copy_first: bool = True) -> sqlite3.Connection:
    """A connection to the file, created or brought up to date as needed."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise UnusableDatabase(
            f"Lifepath needs SQLite {oldest} or newer, and this Python has {sqlite3.sqlite_version}."
        )
    with using(path):
        _create(path)
        db = _connect(path)
        try:
            version = version_of(db, path)
            # secure_delete, so that what a member asks to have forgotten is overwritten too.
            # fullfsync, since on macOS an ordinary sync stops at the drive's cache.
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
                db.execute(f"PRAGMA {pragma}")
            _migrate(db, path, version, copy_first)
            # Not before, or a migration that rebuilds a table would delete every row that refers to it.
            db.execute("PRAGMA foreign_keys=ON")
            # Each roll touches a page of several indexes. Keep those, and the savepoints' journal, in memory.
            for pragma in ("cache_size=-12000", "temp_store=MEMORY", "wal_autocheckpoint=2000"):
                db.execute(f"PRAGMA {pragma}")
        except BaseException:
            db.close()
            raise
        return db


def open_reader(path: Path) -> sqlite3.Connection:
    db = _connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)
    db.execute("PRAGMA query_only=ON")
    return db


def _connect(name: Path | str, uri: bool = False) -> sqlite3.Connection:
    # By default only 128 statements stay compiled, and the bot has more.
    return sqlite3.connect(name, uri=uri, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=512)


def _create(path: Path) -> None:
    # The file holds secret rolls and members' ids, so it is for its owner alone.
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def version_of(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise UnusableDatabase(f"{path} is not a Lifepath database.")
    if version > len(migrating.scripts()):
        raise UnusableDatabase(f"{path} was written by a newer version of Lifepath. Upgrade Lifepath to open it.")
    return version


def _migrate(db: sqlite3.Connection, path: Path, version: int, copy_first: bool) -> None:
    latest = len(migrating.scripts())
    copy = _copy_before_upgrade(path, latest) if copy_first and 0 < version < latest else None
    try:
        migrating.migrate(db, version, APPLICATION_ID)
    except sqlite3.Error:
        # The file is as it was, and a copy for every restart would fill the disk.
        if copy:
            copy.unlink()
        raise


def _copy_before_upgrade(path: Path, version: int) -> Path:
    """It takes the place of whatever earlier attempts left."""
    why = f"before-v{version}"
    remove_all(path, f".{why}-*.partial-*")
    copy = beside(path, why)
    backup(path, copy)
    remove_all(path, f".{why}-*", but=copy)
    return copy


def remove_all(start: Path, pattern: str, but: Path | None = None) -> None:
    """Remove the files whose path is `start` followed by something that fits the pattern."""
    for file in start.parent.glob(glob.escape(start.name) + pattern):
        if file != but:
            file.unlink()


def beside(path: Path, why: str) -> Path:
    return path.with_name(f"{path.name}.{why}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Hold the lock that keeps a second bot, or a restore, off this file."""
    lock = FileLock(f"{path.resolve()}.lock")
    with explained(f"use the database {path}"):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UnusableDatabase(f"Another Lifepath process is using {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


def backup(path: Path, copy: Path, stop: Callable[[], bool] = lambda: False) -> None:
    """Write a consistent, checked copy, which is safe while the bot runs. No existing file is overwritten."""
    with explained(f"copy {path} to {copy}"):
        if copy.exists():
            raise UnusableDatabase(f"{copy} already exists. Give the copy a new name.")
        remove_all(copy, ".partial-*")
        with draft_of(path, beside(copy, "partial"), stop) as draft:
            if not path.stat().st_size:
                raise UnusableDatabase(f"{path} is empty, so nothing was copied.")
            put_in_place(draft, copy)


def require_sound(path: Path, known_as: Path | None = None, stop: Callable[[], bool] = lambda: False) -> None:
    with closing(open_reader(path)) as db:
        # A check of a large file takes a while, and this lets a signal or `stop` end it.
        db.set_progress_handler(stop, 100_000)
        try:
            sound = db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        except sqlite3.DatabaseError as error:
            if not _is_damage(error):
                raise
            sound = False
    if not sound:
        raise UnusableDatabase(f"{known_as or path} is damaged. {_WAY_BACK}")


@contextmanager
def draft_of(path: Path, draft: Path, stop: Callable[[], bool] = lambda: False) -> Iterator[Path]:
    """A checked copy of a database, which is removed again unless it has been put in place."""
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")

    def between_pages(*_: int) -> None:
        if stop():
            raise UnusableDatabase(f"The copy of {path} was stopped.")

    try:
        _create(draft)
        with closing(open_reader(path)) as source, closing(sqlite3.connect(draft)) as target:
            # One snapshot throughout, or each change made meanwhile would start the copy again.
            source.execute("BEGIN")
            source.execute("PRAGMA user_version").fetchone()
            source.backup(target, pages=1000, progress=between_pages)
            # Without a write-ahead log, the copy can be read from a folder that is read-only.
            target.execute("PRAGMA journal_mode=DELETE")
        require_sound(draft, path, stop)
        yield draft
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def is_a_copy(path: Path) -> bool:
    """Whether it is a copy that the bot has yet to open. Those alone have no write-ahead log."""
    if not path.exists():
        return False
    with closing(open_reader(path)) as db:
        return bool(version_of(db, path)) and db.execute("PRAGMA journal_mode").fetchone()[0] != "wal"


def put_in_place(draft: Path, path: Path) -> None:
    draft.rename(path)
    if os.name == "posix":  # There a new name outlives a power cut only once its folder is synced.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
