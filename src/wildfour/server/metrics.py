"""Prometheus metrics. No metric or label identifies a table, a player or an address."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_LATENCY_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.tables_created = Counter("wildfour_tables_opened", "New tables.", registry=registry)
        self.pads_created = Counter("wildfour_pads_opened", "New score pads.", registry=registry)
        self.rounds_finished = Counter(
            "wildfour_rounds", "Rounds played to their end.", registry=registry
        )
        self.request_errors = Counter(
            "wildfour_refusals", "Requests and connections refused.", ["code"], registry=registry
        )
        self.store_failures = Counter(
            "wildfour_store_failures", "Changes that could not be stored.", registry=registry
        )
        self.store_latency = Histogram(
            "wildfour_store_seconds",
            "Time to store a change.",
            buckets=_LATENCY_BUCKETS,
            registry=registry,
        )

    def add_gauge(self, name: str, description: str, get_value: Callable[[], float]) -> None:
        Gauge(f"wildfour_{name}", description, registry=self.registry).set_function(get_value)
