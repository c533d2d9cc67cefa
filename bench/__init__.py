"""The benchmark. It is not part of the installed package."""

MISSED = 3  # the exit status of a run that missed a target
