"""The exceptions that carry a message for the user."""


class RolebridgeError(Exception):
    """A problem that the user can fix. The message names the cause and the remedy."""


class InputError(RolebridgeError):
    """A file or a value that cannot be used as it is."""


class ResourceError(RolebridgeError):
    """A thesaurus, corpus, model or optional package that is missing or damaged."""


class DataWarning(UserWarning):
    """Something odd in a file that was kept as it is, or that the output format cannot hold."""


class YieldWarning(DataWarning):
    """Almost no pair of a run got a label, so its input was probably misread."""
