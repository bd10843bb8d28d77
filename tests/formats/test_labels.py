import io
import json
import warnings
from dataclasses import replace

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import records
from support import MARKUP

import rolebridge
from rolebridge import InputError, Record, Sentence, read_records, write_records
from rolebridge.annotation.roles import long_role
from rolebridge.errors import DataWarning
from rolebridge.formats.labels import bio, columns, jsonl

RANGES = """# sent_id = s1
# text = Vamos al mar
# note = kept
1	Vamos	ir	VERB	_	Mood=Ind	0	root	0:root	_
1.1	ir	ir	VERB	_	_	_	_	1:xcomp	_
2-3	al	_	_	_	_	_	_	_	_
2	a	a	ADP	_	_	4	case	4:case	_
3	el	el	DET	_	_	4	det	4:det	_
4	mar	mar	NOUN	_	_	1	obl	1:obl	Gloss=sea

"""


def written(items, format):
    write_records(items, out := io.StringIO(), format)
    return out.getvalue()


def through(items, format, folder):
    (folder / "file").write_text(written(items, format), encoding="utf-8", newline="")
    return list(read_records(folder / "file", lang="ja"))


@pytest.mark.parametrize("format", ["jsonl", "up2", "up1", "conll2009", "conll2005", "bio"])
@given(record=records())
def test_words_and_labels_survive_a_round_trip(format, record, tmp_path_factory):
    (back,) = through([record], format, tmp_path_factory.mktemp("trip"))
    assert back.target.words == record.target.words
    assert columns.propositions(back.target) == columns.propositions(record.target)
    if format in ("jsonl", "up2", "up1", "bio"):
        assert back.target.text == record.target.text


def test_projected_records_survive_json_lines_whole(sample_records, tmp_path):
    assert through(sample_records, "jsonl", tmp_path) == sample_records


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_text_is_one_line(text):
    line = jsonl.to_line(Record("1", Sentence("ja", text)))
    assert len(line.splitlines()) == 1
    assert json.loads(line)["text"] == text


def test_ranges_and_empty_nodes_survive(tmp_path):
    (tmp_path / "in.conllu").write_text(RANGES)
    (record,) = read_records(tmp_path / "in.conllu", lang="es")
    assert record.target.words == ["Vamos", "a", "el", "mar"]
    assert written(through([record], "jsonl", tmp_path), "conllu").replace("# lang = es\n", "") == RANGES


def test_spaces_at_line_ends_are_not_labels(sample_records, tmp_path):
    (tmp_path / "padded").write_text(
        written(sample_records, "up1").replace("\n", " \r\n"), encoding="utf-8", newline=""
    )
    padded, clean = list(read_records(tmp_path / "padded", lang="ja")), through(sample_records, "up1", tmp_path)
    assert [r.target.predicates for r in padded] == [r.target.predicates for r in clean]


def test_the_conllu_library_reads_our_conllu_plus(sample_records):
    first = conllu.parse(written(sample_records, "up2"))[0]
    assert first.metadata["text"] == "彩は隣人から自転車を買った。"
    assert [token["up:pred"] for token in first if token["up:pred"] != "_"] == ["buy.01"]


@pytest.mark.parametrize("label", ["ARGM-TMP", "AM-TMP", "ArgM-TMP", "ArgM_TMP"])
def test_one_role_has_several_spellings(label):
    assert long_role(label) == "ARGM-TMP"


def test_bio_tags_split_at_the_first_hyphen():
    assert bio.read_tags(["B-C-ARG1", "I-C-ARG1", "O", "B-V"]) == [("C-ARG1", 0, 1), ("V", 3, 3)]


def test_a_props_file_takes_its_words_from_another(tmp_path):
    (tmp_path / "props").write_text("-  (A0*)\nrun  (V*)\n\n")
    (tmp_path / "words").write_text("Dogs\nrun\n\n")
    with pytest.raises(InputError, match="--words"):
        list(read_records(tmp_path / "props"))
    (record,) = read_records(tmp_path / "props", words=tmp_path / "words")
    assert [(a.role, record.target[a.span]) for a in record.target.predicates[0].arguments] == [("ARG0", "Dogs")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "a", "predicates": [{"span": [0, 9], "arguments": []}]}', "line 1.*not in the text"),
        ('{"text": "a"}\n{"text": ', "line 2"),
        ("1\ta\t_\t_\t_\t_\t7\tdep\t_\t_\n", "line 1.*head of word 1"),
        ("a\t-\t(A0*\nb\trun.01\t(V*)\n", "never closed"),
        ("Just a sentence.\n", "no label format"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(content, cause, tmp_path):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(InputError, match=cause):
        rolebridge.convert(tmp_path / "bad", tmp_path / "out", "bio")
    assert [path.name for path in tmp_path.iterdir()] == ["bad"]


def test_records_of_a_newer_release_are_refused(tmp_path):
    (tmp_path / "r.jsonl").write_text('{"text": "a"}\n')
    jsonl.write_manifest(tmp_path / "r.jsonl", {"version": 3})
    with pytest.raises(InputError, match="newer"):
        list(read_records(tmp_path / "r.jsonl"))


def test_html_shows_markup_as_text(annotator):
    record = replace(next(annotator.label([f"彼は{MARKUP}と書いた。"])), id="<i>")
    for page in (written([record], "html"), record._repr_html_()):
        assert "&lt;b&gt;&quot;A_B" in page
        assert "<b>" not in page
        assert "<i>" not in page


def test_every_universal_propositions_file_round_trips(shared, tmp_path):
    paths = [*(shared / "data/evaluation/up1").iterdir(), *(shared / "data/evaluation/up2").glob("*.conllup")]
    assert len(paths) == 13
    for path in paths:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DataWarning)
            english = path.name.startswith("en")
            original = list(read_records(path, lang="en" if english else path.name[:2]))
            back = through(original, path.parent.name, tmp_path)
        assert sum(len(record.target.predicates) for record in original) > 100
        assert [(r.status, r.target.words, r.target.predicates) for r in back] == [
            (r.status, r.target.words, r.target.predicates) for r in original
        ]
        assert any(record.status == "skipped" for record in original) == english


def test_odd_labels_are_kept_with_a_warning(shared):
    with pytest.warns(DataWarning) as caught:
        found = list(read_records(shared / "data/evaluation/up2/vi_tatoeba-gold.conllup"))
    assert "TM-AMP" in {a.role for r in found for p in r.target.predicates for a in p.arguments}
    assert any("heads itself" in str(warning.message) for warning in caught)


def test_a_data_set_loads_and_keeps_translations_together(sample_records, tmp_path):
    import datasets

    twins = [replace(r, id=f"{r.id}b", target=replace(r.target, text=r.target.text + "！")) for r in sample_records]
    (tmp_path / "r.jsonl").write_text(written(sample_records + twins, "jsonl"), encoding="utf-8")
    rolebridge.convert(tmp_path / "r.jsonl", tmp_path / "set", "datasets")
    loaded = datasets.load_dataset(str(tmp_path / "set"))
    split_of = {row["id"]: name for name, part in loaded.items() for row in part}
    assert len(split_of) == 80
    assert len(set(split_of.values())) == 3
    assert all(split_of[r.id] == split_of[f"{r.id}b"] for r in sample_records)
    assert loaded["train"].features["predicates"].feature["pt_frame"].dtype == "int32"
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/README.md").write_text("my notes")
    with pytest.raises(InputError, match="left alone"):
        rolebridge.convert(tmp_path / "r.jsonl", tmp_path / "mine", "datasets", overwrite=True)


def test_long_units_export_in_both_forms(sample_records, tmp_path):
    (tmp_path / "r.jsonl").write_text(written(sample_records[:1], "jsonl"), encoding="utf-8")
    roots = []
    for units in ("long", "head-final"):
        rolebridge.convert(tmp_path / "r.jsonl", tmp_path / units, "conllu", units=units)
        roots.append(conllu.parse((tmp_path / units).read_text(encoding="utf-8"))[0].to_tree().token["form"])
    assert roots == ["買っ", "た"]
