"""Who plays: accounts, campaigns, seats, invitations, access and the live signal."""
