from dataclasses import replace

import pytest
import spacy
from label_support import JAPANESE

from rolebridge import Annotator, Record, Sentence


@pytest.fixture
def nlp(monkeypatch):
    """The general pipeline, with a stand-in for the labeler that knows one sentence."""

    def make(self, settings, *, resources):
        self.settings, self.resources, self.lang = settings, resources, "ja"

    def label(self, records):
        for text in (record.text for record in records):
            yield Record("1", replace(JAPANESE, text=text) if text.startswith(JAPANESE.text) else Sentence("en", text))

    monkeypatch.setattr(Annotator, "__init__", make)
    monkeypatch.setattr(Annotator, "__call__", label)
    nlp = spacy.blank("xx")
    nlp.add_pipe("rolebridge")
    return nlp


def spans(doc):
    return [(span.text, span.label_) for span in doc.spans["srl"]]


def test_japanese_is_split_into_words_so_that_each_span_covers_its_label_alone(nlp):
    doc = nlp("本を買った。")
    assert [token.text for token in doc] == ["本", "を", "買っ", "た", "。"]
    assert spans(doc) == [("買っ", "V"), ("本を", "ARG1")]
    assert [token.is_sent_start for token in doc] == [True, None, None, None, None]


def test_splitting_keeps_the_text_the_sentences_and_the_users_own_spans(nlp):
    nlp.add_pipe("sentencizer", first=True)
    text = "本を買った。 It rained in Oslo. 本を買った。"
    doc = nlp.make_doc(text)
    doc.ents = doc.spans["mine"] = [doc.char_span(20, 24, "PLACE")]
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(doc).to_bytes())
    assert doc.text == text
    assert [sentence.text for sentence in doc.sents] == ["本を買った。", "It rained in Oslo.", "本を買った。"]
    assert [span.text for span in (*doc.ents, *doc.spans["mine"])] == ["Oslo", "Oslo"]
    assert spans(doc) == [("買っ", "V"), ("本を", "ARG1")] * 2
    assert doc._.srl[2]["predicates"][0]["span"] == [28, 30]


def test_tokens_that_are_already_tagged_stay_whole(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, ["本", "を", "買った"], [False] * 3, pos=["NOUN", "ADP", "VERB"]))
    assert spans(doc) == [("買った", "V"), ("本を", "ARG1")]


@pytest.mark.encoder
def test_workers_give_each_doc_the_spans_that_it_gets_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("rolebridge", config={"workers": 2})
    texts = ["Aya bought a bicycle. Ken sold it.", "", "It rained in Oslo.", "Mia sang."]
    found = [spans(doc) for doc in nlp.pipe(texts, batch_size=3)]
    assert found == [spans(nlp(text)) for text in texts]
    assert ("sold", "V") in found[0]
