"""Starting a campaign, its settings, and deleting it."""
