"""The readers' messages for a visitor, who has the page's fields where the command has options."""

from __future__ import annotations

import re

# In order: what the page cannot do is left out, and then each option becomes its field.
_FOR_THE_PAGE = {
    r", or pass --swap": "",
    r"; English labels go beside them with --source-labels.* --target-trees": "",
    r"Pass --lang \w+": "Choose that language if it is offered",
    r"with --encoding": "under Encoding",
    r"with --columns": "under Columns",
    r"as in --columns": "under Columns, as in",
    r"--columns\b": "Columns",
    r"--lang\b": "the language",
}


def for_the_page(message: str) -> str:
    for option, field in _FOR_THE_PAGE.items():
        message = re.sub(option, field, message)
    return message
