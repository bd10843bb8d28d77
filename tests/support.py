"""Helpers and made-up data for the tests."""

import contextlib
import io
import itertools
import sys
import warnings
from unittest import mock

from rolebridge.formats.labels import jsonl
from rolebridge.resources import Resources
from rolebridge.resources.folders import user_extension

COMMAND = [sys.executable, "-m", "rolebridge"]
MARKUP = '<b>"A_B"</b> *x* $y$ :red[z] =1+1'


def kept_resources():
    """The default resources, with whatever an earlier test has loaded through them or through the API."""
    from rolebridge import api

    return api.default_resources()


def run(*arguments):
    """The command, in this process so that the models load once. Returns (status, stdout, stderr)."""
    from rolebridge.cli import main

    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    status = 0
    of_user = Resources.of_user() if user_extension().exists() else kept_resources()
    with (
        mock.patch.object(Resources, "of_user", lambda: of_user),
        mock.patch.object(sys, "argv", ["rolebridge", *map(str, arguments)]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        warnings.catch_warnings(),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    if isinstance(status, str):
        status = 1 if err.write(status) else 0
    return status, out.buffer.getvalue().decode(), err.getvalue()


def predicate(sentence, word):
    (found,) = [p for p in sentence.predicates if sentence[p.span].startswith(word)]
    return found


def roles(sentence, word, layer="role"):
    return {sentence[a.span]: getattr(a, layer) for a in predicate(sentence, word).arguments if getattr(a, layer)}


def same_labels(first, second):
    """Two runs are equal when their labels are, with confidences within 0.001."""

    def equal(a, b):
        if isinstance(a, dict):
            return a.keys() == b.keys() and all(equal(a[key], b[key]) for key in a)
        if isinstance(a, list):
            return len(a) == len(b) and all(map(equal, a, b))
        return abs(a - b) <= 0.001 if isinstance(a, float) else a == b

    return equal([jsonl.to_dict(record) for record in first], [jsonl.to_dict(record) for record in second])


def made_up_pairs():
    """180 different pairs."""
    people = [
        ("The teacher", "先生"),
        ("My sister", "妹"),
        ("The doctor", "医者"),
        ("The student", "学生"),
        ("My father", "父"),
    ]
    verbs = [
        ("bought", "買った"),
        ("sold", "売った"),
        ("found", "見つけた"),
        ("washed", "洗った"),
        ("broke", "壊した"),
        ("made", "作った"),
    ]
    things = [
        ("a chair", "椅子"),
        ("a plate", "皿"),
        ("a hat", "帽子"),
        ("a box", "箱"),
        ("a bag", "鞄"),
        ("a desk", "机"),
    ]
    return [
        (f"{p} {v} {t}.", f"{jp}は{jt}を{jv}。")
        for (p, jp), (v, jv), (t, jt) in itertools.product(people, verbs, things)
    ]


def write_pairs(path, pairs):
    path.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")
    return path
