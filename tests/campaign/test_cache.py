"""What a process remembers is bounded in bytes, whatever people type."""

import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

from django.core.cache import cache

from campaign.limits import MB, NAME, TEXT
from rules.gear import read_line
from rules.names import sort_key


def bytes_kept_by(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_large_fragments_push_out_those_least_used():
    def fill():
        for number in range(60):
            cache.set(f"large-{number}", "x" * MB, None)
            assert cache.get("in-use") == "a row"

    cache.set("in-use", "a row", None)
    assert bytes_kept_by(fill) < 30 * MB
    assert cache.get("large-0") is None
    assert cache.get("large-59")


def test_what_cannot_be_kept_leaves_no_older_value_behind():
    for value, timeout in ("x" * 40 * MB, None), ("new", 0):
        cache.set("sums", "old")
        cache.set("sums", value, timeout)
        assert cache.get("sums") is None


def test_a_value_lapses_on_time(time_machine):
    time_machine.move_to(0, tick=False)
    cache.set("brief", 1, 60)
    cache.set("lasting", 2, None)
    assert not cache.add("brief", 3)
    time_machine.shift(61)
    assert cache.get_many(["brief", "lasting"]) == {"lasting": 2}
    assert cache.get_or_set("brief", 3) == 3


def test_threads_share_it_and_each_reader_gets_a_copy():
    with ThreadPoolExecutor(1) as thread:
        thread.submit(lambda: cache.set("sums", {"rolls": 1})).result()
    cache.get("sums")["rolls"] += 1
    assert cache.get("sums") == {"rolls": 1}


def test_long_lines_and_names_are_not_remembered_at_length():
    def read():
        for number in range(50):
            read_line(f"- {number}".ljust(TEXT, "x"))
            sort_key(f"{number}{' 1' * NAME}"[:NAME])

    sort_key("The first call loads the alphabets")
    assert bytes_kept_by(read) < 50 * 3000
