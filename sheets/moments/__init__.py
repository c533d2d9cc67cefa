"""What is told once: a rating or pip gained or lost, a week of training, a death."""
