"""The `lifepath` command."""
