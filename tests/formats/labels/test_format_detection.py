import pytest
from label_support import INPUTS, PAIR, saved, written

from rolebridge import InputError
from rolebridge.formats.labels.detection import detect_format

KEN = "1\tKen\tKen\tPROPN\t_\t_\t2\tnsubj\t{}\n2\tran\trun\tVERB\t_\t_\t0\troot\t{}\n"


@pytest.mark.parametrize("format", ["jsonl", "up2", "up1", "conll2009", "conll2005", "bio", "conllu"])
def test_what_we_write_is_recognised(format, tmp_path):
    assert detect_format(saved(tmp_path / "file.txt", written([PAIR], format))) == format


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("allen-batch.json", "bio"),
        ("allen-pretty.json", "bio"),
        ("comment-first.conllu.txt", "conllu"),
        ("conll2012.gold_conll", "conll2012"),
        ("no-up.conllu", "up1"),
        ("source-labels.props", "conll2005"),
    ],
)
def test_what_others_write_is_recognised(name, format):
    assert detect_format(INPUTS / name) == format


@pytest.mark.parametrize(
    "prose",
    [
        "",
        "# text messages are short\nKen ran.\n",
        "#1 is the best.\n",
        "{Ken} ran home.\n",
        '{"Hello": "that" is all he said.\n',
        "[1] Ken ran [fast]\n",
        "1 Ken ran to the shop 3 times in 2 days and bought milk\n",
        "1\tKen ran.\n2\tMia sold it.\n",
        "1 2 3 4 5 6 7 8 9 10\n",
        "See the note (a*)\nKen ran.\nMia sold it.\n",
        "* Ken ran.\n* * *\n",
        "<b>Ken</b> ran.\n",
        "Ken took vitamin B-A1\n",
        "a" * 600_000,
    ],
    ids=lambda prose: prose[:20],
)
def test_prose_stays_prose(prose, tmp_path):
    assert detect_format(saved(tmp_path / "file.txt", prose)) == "text"


@pytest.mark.parametrize(
    ("content", "layout"),
    [
        (KEN.format("2:PBArg_0\t_", "_\tPBSENSE=run.1"), "Finnish PropBank"),
        (KEN.format("_\tArg0:2", "run.01\t_"), "labels in DEPS or MISC"),
        (KEN.format("_\t_\t_\t_\t_", "_\t_\trun.01\tA0:1\tA0:1-1"), "UP 2.0 without its header"),
        ("# global.columns = ID FORM SRL\n1\tKen\tA0\n", "columns SRL"),
        ("1 Ken ken NNP NNP _ _ _ 2 SBJ _ A0\n2 ran run VBD VBD _ _ _ 0 ROOT run.01 _\n", "ninth column"),
        ("# S-ID:1\n* -1D\n+ -1D\n走る はしる 走る 動詞 2 * 0 子音動詞ラ行 10 基本形 2 NIL\nEOS\n", "KNP"),
        ("* 0 -1D 0/0 0.0\n走る\t動詞,一般,*,*\nEOS\n", "CaboCha"),
        ("Ken NNP (S* - (A0*)\nran VBD *) run (V*)\n", "bracketed propositions"),
        ("Ken\tB-ARG0\nran\tB-V\n", "BIO tags"),
        ('{"text": "Ken ran", "srl": [[1, 0, 0, "ARG0"]]}\n', "JSON"),
        ('{"sentences": [["Ken", "ran"]]}\n', "JSON"),
        ("a/b.mrg 0 1 gold run.01 ----- 0:1-ARG0 1:0-rel\n", "pointers"),
        ('<?xml version="1.0"?>\n<corpus/>\n', "XML"),
    ],
)
def test_an_unknown_layout_is_named(content, layout, tmp_path):
    with pytest.raises(InputError, match=f"does not know .*{layout}"):
        detect_format(saved(tmp_path / "file.txt", content))


def test_ordinary_deps_and_misc_are_not_labels(tmp_path):
    content = KEN.format("2:obl:arg\tGloss=A1|Translit=v.2", "0:root\tSpaceAfter=No")
    assert detect_format(saved(tmp_path / "file", content)) == "conllu"
