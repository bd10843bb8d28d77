"""Changing the labels of one sentence, and what is offered and checked meanwhile."""
