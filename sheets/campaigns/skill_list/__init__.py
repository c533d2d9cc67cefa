"""The GM's say over skills: which are on every sheet, renaming, merging and deleting."""
