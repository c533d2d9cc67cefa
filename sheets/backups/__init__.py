"""The host's download, and the campaign files that are PostgreSQL's daily backup."""
