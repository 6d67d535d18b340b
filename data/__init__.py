"""What is kept: rule packs, the SQLite store, and the transactions that change it."""
