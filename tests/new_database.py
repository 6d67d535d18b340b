"""An empty database, without the wait for its migrations."""

import tempfile
from functools import cache
from pathlib import Path

from data.store.files import open_writer


@cache
def _new_database():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lifepath.db"
        open_writer(path).close()
        return path.read_bytes()


def make_a_database(path):
    """As a copy of one that the migrations made."""
    path.touch(mode=0o600)
    path.write_bytes(_new_database())
