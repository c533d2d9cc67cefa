"""The machinery of a write: the lock, actions, receipts and real dice."""
