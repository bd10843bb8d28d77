"""Comparing annotators: their agreement, their differences, and proposals for PT."""
