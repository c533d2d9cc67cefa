"""The log: events, the ledger, undo and notes. Every other feature stands on it."""
