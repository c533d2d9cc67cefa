"""What happens at the table: characters, skills, courses, game sessions and the log."""
