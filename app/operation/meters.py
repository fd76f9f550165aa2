"""Counts that all API processes of a server share.

They are in memory that the processes inherit, a row for each, so counting takes no lock and no file, and a
process that is restarted carries on with its row.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

import numpy as np
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from app.cache import Cache

_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, float("inf"))
_STATUSES = {status.value: column for column, status in enumerate(HTTPStatus)}
# A route's columns: a count for each status, a count for each bound, and the sum of seconds.
_BUCKETS, _SUM = len(_STATUSES), len(_STATUSES) + len(_BOUNDS)
_WIDTH = _SUM + 1
_LOADS, _OPEN, _BYTES = range(3)


class Meters:
    def __init__(self, app: FastAPI, processes: int) -> None:
        routes = list(iter_route_contexts(app.routes))
        # A request that reached no route is counted first. The last line of a row is the model cache's.
        self._labels = [("", "none"), *((min(each.methods or [""]), each.path or "") for each in routes)]
        self._starts = {id(each.original_route): n * _WIDTH for n, each in enumerate(routes, 1)}
        shape = processes, len(self._labels) + 1, _WIDTH
        self._all = np.frombuffer(mmap.mmap(-1, 8 * int(np.prod(shape)))).reshape(shape)
        self.become(0)

    def become(self, process: int) -> None:
        self._own: Any = self._all[process].reshape(-1).data  # a memoryview is quicker to index than an array
        self._cache = self._all[process, -1]

    def count(self, route: object, status: int, seconds: float) -> None:
        start, own = self._starts.get(id(route), 0), self._own
        own[start + _STATUSES[status]] += 1
        own[start + _BUCKETS + bisect_left(_BOUNDS, seconds)] += 1
        own[start + _SUM] += seconds

    def watch(self, cache: Cache[Any]) -> None:
        def note(is_load: bool) -> None:
            self._cache[_LOADS] += is_load
            self._cache[[_OPEN, _BYTES]] = len(cache.open), cache.bytes

        cache.on_change = note
        note(False)

    def collect(self) -> Iterator[Metric]:
        *routes, cache = self._all.sum(0).tolist()
        names = ["method", "route"]
        requests = CounterMetricFamily("nearword_requests", "Requests answered", labels=[*names, "status"])
        latency = HistogramMetricFamily("nearword_request_seconds", "Until the answer's last byte", labels=names)
        for labels, row in zip(self._labels, routes, strict=True):
            if any(row):
                for status, column in _STATUSES.items():
                    if row[column]:
                        requests.add_metric([*labels, str(status)], row[column])
                bounds = [str(bound).replace("inf", "+Inf") for bound in _BOUNDS]
                latency.add_metric(labels, list(zip(bounds, np.cumsum(row[_BUCKETS:_SUM]), strict=True)), row[_SUM])
        yield from (requests, latency)
        yield CounterMetricFamily("nearword_model_cache_loads", "Times that a process opened a model", cache[_LOADS])
        yield GaugeMetricFamily("nearword_model_cache_models", "Open models, summed over processes", cache[_OPEN])
        yield GaugeMetricFamily("nearword_model_cache_bytes", "Their files, summed over processes", cache[_BYTES])
