import pytest
from support import predicate, roles

from rolebridge.languages.japanese.long_units import head_final


@pytest.fixture
def read(mirror, annotator):
    return lambda text: next(annotator.label([text])).target


@pytest.mark.parametrize(
    ("text", "verb", "frame", "expected"),
    [
        ("父が屋根から落ちる", "落ち", 3, {"父が": "Arg1 経験者", "屋根から": "Arg2 起点"}),
        ("太郎が本を棚から下ろす", "下ろ", 3, {"太郎が": "Arg0 動作主", "本を": "Arg1 対象", "棚から": "Arg2 起点"}),
        ("ドアが開く", "開", 271, {"ドアが": "Arg1"}),
        ("太郎がドアを開ける", "開", 271, {"ドアを": "Arg1"}),
        ("太郎が健を看護師として雇う", "雇", 242, {"看護師として": "Arg2 補語相当"}),
        ("市長が町を発展させた", "発展", 372, {"市長が": "Arg0", "町を": "Arg1"}),
        ("出版社が太郎に本を書かせた", "書", 124, {"出版社が": "ArgA 使役者", "太郎に": "Arg0", "本を": "Arg1"}),
        ("歩行者が放置自転車に困る", "困", 243, {"歩行者が": "Arg1 経験者", "放置自転車に": "Arg0 原因"}),
        ("真理が愛を困らせる", "困", 243, {"真理が": "Arg0", "愛を": "Arg1"}),
        ("愛は真理に困らされる", "困", 243, {"真理に": "Arg0", "愛は": "Arg1"}),
        ("太郎は雨に降られた", "降", 686, {"太郎は": "ArgE 経験者"}),
        ("太郎が友達とおしゃべりをする", "する", 430, {"太郎が": "Arg0", "おしゃべりを": "ArgM-PRX"}),
        ("彼女は音楽に興味を持った", "持", 927, {"興味を": "ArgM-PRX"}),
        ("私は猫が好きだ", "好き", 536, {"私は": "Arg0", "猫が": "Arg1"}),
        (
            "昨日公園でナイフでパンを切った",
            "切",
            None,
            {"昨日": "ArgM-TMP 時間", "公園で": "ArgM-LOC 場所", "ナイフで": "ArgM-MNS 手段"},
        ),
        ("雨が降ったので試合を中止した", "中止", None, {"雨が降ったので": "ArgM-CAU 原因"}),
    ],
)
def test_frames_and_both_role_layers(read, text, verb, frame, expected):
    sentence = read(text)
    found = predicate(sentence, verb)
    assert frame in (None, found.pt_frame)
    assert found.pt_example
    labels = {sentence[a.span]: f"{a.pt_arg} {a.pt_role}" for a in found.arguments}
    assert {phrase: labels.get(phrase, "")[: len(label)] for phrase, label in expected.items()} == expected


def test_a_light_verbs_noun_is_the_propbank_predicate(read):
    sentence = read("太郎が友達とおしゃべりをする")
    assert predicate(sentence, "おしゃべり").roleset in ("chat.01", "talk.01", "converse.01")
    assert predicate(sentence, "する").roleset is None


def test_a_word_that_pt_lacks_still_gets_roles(read):
    sentence = read("健がアプリをダウングレードした。")
    assert predicate(sentence, "ダウン").pt_frame is None
    assert roles(sentence, "ダウン", "pt_arg") == {"健が": "Arg0", "アプリを": "Arg1"}


@pytest.mark.parametrize(
    ("text", "unit", "relation"),
    [
        ("魚フライを食べたかもしれない三毛猫", "食べ", "rcmod_nsubj"),
        ("私が買った本", "買っ", "rcmod_dobj"),
        ("魚を焼く匂い", "焼く", "ncmod"),
        ("この本は太郎が書いた。", "本", "dobj"),
        ("太郎も来た。", "太郎", "nsubj"),
        ("友達に手紙を送った。", "友達", "iobj"),
        ("昨日公園で遊んだ。", "昨日", "tmod"),
        ("昨日公園で遊んだ。", "公園", "lmod"),
        ("犬と猫を飼っている。", "犬", "conj"),
        ("歴史について話した。", "について", "pobj"),
    ],
)
def test_long_units_are_typed_by_function(annotator, text, unit, relation):
    sentence = next(annotator.label([text])).target
    assert {sentence[u.span]: u.dep for u in sentence.long_units}[unit] == relation
    assert sum(u.head is None for u in head_final(sentence.long_units)) == 1


def test_a_shared_topic_has_its_case_with_both_verbs(read):
    sentence = read("健は家に帰って寝た。")
    assert roles(sentence, "帰", "case") == {"健は": "ga", "家に": "ni"}
    assert roles(sentence, "寝", "case") == {"健は": "ga"}
