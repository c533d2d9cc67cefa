"""A write: the lock, its receipt, its stamps, and the stream that tells of it."""
