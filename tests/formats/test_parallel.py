import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolebridge import InputError, ParallelText

PAIRS = [
    ('"Stop," she said.', "「止まれ」と彼女は言った。"),
    ("NA", "なし"),
    ("null", "空"),
    ("It costs 5, I think.", "5円だと思う。"),
]
TSV = "".join(f"{a}\t{b}\n" for a, b in PAIRS)
TMX = """<?xml version="1.0" encoding="UTF-16"?><tmx><body>
<tu><tuv xml:lang="JA-jp"><seg>猫が<ph>&lt;br&gt;</ph>寝た。</seg></tuv><tuv xml:lang="fr"><seg>Chat</seg></tuv>
<tuv xml:lang="en-US"><seg>The <bpt i="1">&lt;b&gt;</bpt><hi>cat</hi><ept i="1">&lt;/b&gt;</ept> slept.</seg></tuv></tu>
<tu><tuv lang="EN"><seg>Alone.</seg></tuv></tu></body></tmx>"""


def as_csv(rows, **options):
    csv.writer(out := io.StringIO(), **options).writerows(rows)
    return out.getvalue()


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(ParallelText(paths=(folder / name,), **options))


def texts(pairs):
    return [(pair.source.text, pair.target.text) for pair in pairs]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.tsv", TSV),
        ("windows.txt", "\ufeff" + TSV.replace("\n", "\r\n")),
        ("P.TSV.GZ", gzip.compress(TSV.encode())),
        ("header.tsv", "My corpus\n\nEnglish\tJapanese\n" + TSV),
        ("named.tsv", "ID\tJA\tEN\n" + "".join(f"x\t{b}\t{a}\n" for a, b in PAIRS)),
        ("gaps.tsv", TSV.replace("\n", "\n\t\n\n")),
        ("credits.tsv", TSV.replace("\n", "\tCC-BY someone\n")),
        ("tatoeba.tsv", "".join(f"{n}\t{a}\t{n + 70}\t{b}\n" for n, (a, b) in enumerate(PAIRS))),
        ("sheet.csv", as_csv([("source", "target"), *PAIRS])),
        ("semicolons.csv", as_csv(PAIRS, delimiter=";")),
        ("sheet.txt", as_csv(PAIRS, delimiter="\t")),
        ("pharaoh", TSV.replace("\t", " ||| ")),
        ("flat.jsonl", "".join(json.dumps({"ja": b, "en": a}) + "\n" for a, b in PAIRS)),
        ("nested.jsonl", "".join(json.dumps({"translation": {"en": a, "ja": b}}) + "\n" for a, b in PAIRS)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(name, content, tmp_path):
    assert texts(read(tmp_path, name, content)) == PAIRS


def test_parquet_and_datasets(tmp_path):
    import datasets

    data = datasets.Dataset.from_list([{"translation": {"en": a, "ja": b}} for a, b in PAIRS])
    data.to_parquet(tmp_path / "p.parquet")
    datasets.DatasetDict(train=data).save_to_disk(tmp_path / "saved")
    for name in ("p.parquet", "saved"):
        assert texts(ParallelText(paths=(tmp_path / name,))) == PAIRS


def test_tmx_leaves_out_inline_codes_and_other_languages(tmp_path):
    first, lonely = read(tmp_path, "m.tmx", TMX.encode("utf-16"))
    assert texts([first]) == [("The cat slept.", "猫が寝た。")]
    assert "does not hold" in lonely.problem


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16"])
def test_another_encoding_needs_the_option(encoding, tmp_path):
    with pytest.raises(InputError, match=r"line 1: .*--encoding"):
        read(tmp_path, "p.tsv", TSV.encode(encoding))
    assert texts(read(tmp_path, "p.tsv", TSV.encode(encoding), encoding=encoding)) == PAIRS


def test_a_bad_line_spoils_only_itself(tmp_path):
    pairs = read(tmp_path, "p.tsv", b"no tab\n" + b"a\xff\tb\n" + TSV.encode())
    assert [bool(pair.problem) for pair in pairs] == [True, True, False, False, False, False]
    assert texts(pairs[2:]) == PAIRS


def test_an_unclosed_quote_does_not_swallow_pairs(tmp_path):
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        read(tmp_path, "p.csv", 'One.,一。\n"Two.,二。\nThree.,三。\nFour.,四。\n')


def test_two_files_stay_in_step(tmp_path):
    (tmp_path / "en").write_text("One.\n\nThree.\n")
    (tmp_path / "ja").write_text("一。\n二。\n三。\n\n", encoding="utf-8")
    corpus = ParallelText(paths=(tmp_path / "en", tmp_path / "ja"))
    assert texts(corpus) == [("One.", "一。"), ("", "二。"), ("Three.", "三。")]
    (tmp_path / "en").write_text("One.\nTwo.\n")
    with pytest.raises(InputError, match=r"has 2 lines and .* has 4"):
        iter(corpus).__next__()


def test_links_follow_the_input_lines(tmp_path):
    (tmp_path / "links").write_text("0-0 1-1\n\n0-9\n")
    options = {"tokenized": True, "alignments": tmp_path / "links"}
    good, bad = read(tmp_path, "p.tsv", "a b\tあ い\n\nc\tう\n", **options)
    assert good.alignment == ((0, 0), (1, 1))
    assert "line 3: the link 0-9" in bad.problem
    (tmp_path / "links").write_text("0-0\n")
    with pytest.raises(InputError, match="a line for each"):
        read(tmp_path, "p.tsv", "a b\tあ い\nc\tう\n", **options)


@given(
    st.lists(
        st.tuples(*[st.text('xy ,;"\u2028\u200b\x0c猫', max_size=6).map("Cat {}.".format)] * 2), min_size=1, max_size=6
    )
)
def test_text_is_kept_exactly(tmp_path_factory, pairs):
    folder = tmp_path_factory.mktemp("exact")
    assert texts(read(folder, "p.tsv", "".join(f"{a}\t{b}\n" for a, b in pairs))) == pairs
    assert texts(read(folder, "p.csv", as_csv([("en", "ja"), *pairs]))) == pairs
