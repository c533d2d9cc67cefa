"""Every write, as a plain function that takes the campaign's turn and may raise a Refusal."""
