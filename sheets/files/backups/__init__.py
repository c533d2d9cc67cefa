"""The host's download, and the campaign files in PostgreSQL's backups."""
