"""A run as a pandas table."""

from __future__ import annotations

from dataclasses import fields
from operator import attrgetter

import pandas

from rolebridge.formats.labels.argument_rows import ArgumentRow, argument_rows
from rolebridge.formats.labels.registry import RecordsOrPaths, records_of


def argument_table(records: RecordsOrPaths) -> pandas.DataFrame:
    """One row for each argument of one or several records or labelled files."""
    columns = [field.name for field in fields(ArgumentRow)]
    rows = map(attrgetter(*columns), argument_rows(records_of(records)))
    # Beside a missing frame, pandas would turn frame 71 into 71.0.
    return pandas.DataFrame(rows, columns=columns).astype({"pt_frame": "Int64"})
