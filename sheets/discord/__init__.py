"""Posting a campaign's news to a Discord channel."""
