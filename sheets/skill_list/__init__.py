"""The GM's say over skills: which are on every sheet, renaming and merging."""
