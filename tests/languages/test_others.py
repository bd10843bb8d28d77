import pytest
from support import predicate, roles

from rolebridge import InputError, LabelSettings, Projector, ProjectSettings, label
from rolebridge.languages.registry import language

BOUGHT = {
    "de": ("Der Lehrer kaufte gestern ein neues Buch.", "kaufte", "Der Lehrer", "ein neues Buch"),
    "fr": ("Le professeur a acheté un nouveau livre.", "acheté", "Le professeur", "un nouveau livre"),
    "es": ("El profesor compró un libro nuevo.", "compró", "El profesor", "un libro nuevo"),
    "zh": ("老師昨天買了一輛新車。", "買", "老師", "一輛新車"),
    "ru": ("Учитель вчера купил новую книгу.", "купил", "Учитель", "новую книгу"),
    "ar": ("اشترى المعلم كتابا جديدا.", "اشترى", "المعلم", "كتابا جديدا"),
    "hi": ("शिक्षक ने एक नई किताब खरीदी।", "खरीदी", "शिक्षक ने", "एक नई किताब"),
    "vi": ("Tôi đã mua một quyển sách mới.", "mua", "Tôi", "một quyển sách mới"),
}


@pytest.mark.parametrize("lang", BOUGHT)
def test_one_label_set_for_every_language(lang):
    text, verb, buyer, goods = BOUGHT[lang]
    labelled = label(text).target
    projected = next(
        Projector(ProjectSettings(lang=lang)).project(
            [
                (
                    "The teacher bought a new car."
                    if lang == "zh"
                    else "I bought a new book."
                    if lang == "vi"
                    else "The teacher bought a new book.",
                    text,
                )
            ]
        )
    ).target
    for sentence in (labelled, projected):
        assert sentence.lang == lang
        assert predicate(sentence, verb).roleset == "buy.01"
        assert roles(sentence, verb).items() >= {buyer: "ARG0", goods: "ARG1"}.items()


@pytest.mark.parametrize(
    ("lang", "text", "lemmas"),
    [
        ("de", "Er steht jeden Tag früh auf.", ["aufstehen"]),
        ("de", "Sie hat den Kuchen gegessen.", ["essen"]),
        ("fr", "Elle s'est levée tôt.", ["se lever"]),
        ("fr", "Je me lève tôt.", ["se lever"]),
        ("es", "Ella se ha levantado temprano.", ["levantarse"]),
        ("es", "Leímos la ley aprobada.", ["leer", "aprobar"]),
        ("ru", "Магазин был ограблен.", ["ограбить"]),
        ("hi", "वह यहाँ काम कर रहा है।", ["काम करना"]),
        ("zh", "我們學習漢語。", ["学习"]),
        ("zh", "我们学习汉语。", ["学习"]),
        ("ar", "وكتبها الولد.", ["كتب"]),
    ],
)
def test_what_each_language_needs_for_its_lemma(lang, text, lemmas):
    assert [p.lemma for p in label(text, LabelSettings(lang=lang)).target.predicates] == lemmas


def test_language_codes():
    assert language("zh-TW").code == language("ZH").code == "zh"
    with pytest.raises(InputError, match="ISO 639-1"):
        language("japanese")
