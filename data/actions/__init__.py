"""One function for each thing that a user can do. Each takes a `Visit` and runs inside one transaction."""
