"""Mentors, courses and their weeks."""
