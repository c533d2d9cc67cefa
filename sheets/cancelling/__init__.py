"""Taking back a write that was still waiting for its answer."""
