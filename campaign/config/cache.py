"""A cache in this process's memory, bounded in bytes. Django's own counts only entries."""

import math
import pickle
import time
from threading import RLock
from typing import Any, NamedTuple

from cachetools import TLRUCache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

MOST_BYTES = 24 * 2**20
BYTES_PER_ENTRY = 800  # for its key, and the cache's own bookkeeping


class Kept(NamedTuple):
    pickled: bytes
    until: float

    def size(self) -> int:
        return len(self.pickled) + BYTES_PER_ENTRY


# Django makes a backend for each thread, and all of them share these.
store: "TLRUCache[str, Kept, float]" = TLRUCache(
    MOST_BYTES, lambda _key, kept, _now: kept.until, time.time, Kept.size
)
lock = RLock()


class MemoryCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        with lock:
            kept = store.get(self.make_key(key, version))
        return pickle.loads(kept.pickled) if kept else default

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        kept = Kept(pickle.dumps(value), self.get_backend_timeout(timeout) or math.inf)
        with lock:
            self.delete(key, version)
            if kept.size() <= MOST_BYTES:
                store[self.make_key(key, version)] = kept

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        with lock:
            if is_new := self.make_key(key, version) not in store:
                self.set(key, value, timeout, version)
            return is_new

    def delete(self, key: Any, version: int | None = None) -> bool:
        with lock:
            return store.pop(self.make_key(key, version), None) is not None

    def clear(self) -> None:
        with lock:
            store.clear()
