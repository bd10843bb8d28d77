"""Training text for what projection cannot teach, because English says it differently: labelled sentences rewritten."""

from rolebridge.training.rewriting.mixture import rewritings

__all__ = ["rewritings"]
