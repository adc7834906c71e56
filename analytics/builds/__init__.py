"""Build orders as the engine ran them. docs/build-orders.md explains the method."""

from comsat.analytics.builds.build_order import BuildOrder, build_orders

__all__ = ["BuildOrder", "build_orders"]
