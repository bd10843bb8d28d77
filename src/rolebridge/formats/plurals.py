"""Counts in messages."""


def counted(number: int, noun: str) -> str:
    """As in "1 record" and "2,000 records"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"
