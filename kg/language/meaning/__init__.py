"""Clauses to facts and rules, by verb class and construction. `statements` is the way in."""
