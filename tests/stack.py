"""Room on Python's own stack, which makes a test that draws pages about a tenth quicker.

CPython keeps frames in blocks of 16 kB, and maps and unmaps one each time that a call crosses
into it. A template crosses thousands of times. A frame that needs a large block leaves half of
that for all that it calls.
"""

from functools import wraps


def _call(function, /, *args, **kwargs):
    return function(*args, **kwargs)


_call.__code__ = _call.__code__.replace(co_stacksize=2**15)


def with_room(function):
    return wraps(function)(lambda *args, **kwargs: _call(function, *args, **kwargs))
