"""The `skillbook` command, and what stands between the network and Django."""
