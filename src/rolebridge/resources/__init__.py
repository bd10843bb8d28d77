"""Downloads, the thesaurus, PropBank's frames, and the shipped weights, tables and sample."""

from rolebridge.resources.resources import Resources

__all__ = ["Resources"]
