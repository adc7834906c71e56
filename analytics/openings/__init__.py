"""Openings and their follow-ups, named in players' words by rules that are data."""

from comsat.analytics.openings.rulebook import Label, OpeningRules, RulesError

__all__ = ["Label", "OpeningRules", "RulesError"]
