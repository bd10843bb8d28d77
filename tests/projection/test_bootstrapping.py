from dataclasses import replace

import pytest
from support import made_up_pairs, predicate, roles

from rolebridge import InputError, LabelSettings, bootstrap, label
from rolebridge.formats.labels import jsonl
from rolebridge.srl.networks.examples import NO_ROLE
from rolebridge.training import supervision
from rolebridge.training.bootstrap import training_records


def save(path, records):
    with path.open("w", encoding="utf-8") as out:
        jsonl.write(records, out)
    return path


def corrected(record):
    predicates = tuple(replace(p, origin="edited") for p in record.target.predicates)
    return replace(record, target=replace(record.target, predicates=predicates))


@pytest.fixture(scope="module")
def projected(projector):
    return list(projector.project(made_up_pairs()))


def test_a_missing_label_is_unknown_unless_someone_went_through_the_sentence(projector):
    (draft,) = projector.draft(list(projector.as_pairs([("Aya bought a bicycle.", "彩は昨日自転車を買った。")])))
    record = projector.finish(draft)
    assert supervision.answers(record, draft.target)[0].roles == ["ARG0", None, "ARG1"]
    (answer,) = supervision.answers(corrected(record), draft.target)
    assert answer.roles == ["ARG0", NO_ROLE, "ARG1"]
    assert answer.weight > 1


def test_a_corrected_sentence_replaces_its_projection(projected, tmp_path):
    paths = [save(tmp_path / "a", projected[:3]), save(tmp_path / "b", [corrected(projected[0])])]
    assert [r.target.predicates[0].origin for r in training_records(paths, [])] == ["projected", "projected", "edited"]


def test_bad_data_is_refused_before_training(projected, tmp_path):
    german = [replace(r, target=replace(r.target, lang="de")) for r in projected]
    for records, languages, message in (
        (projected[:20], [], "at least 100"),
        (projected, ["de"], "should be in de"),
        (projected + german, [], "one language"),
        (german, [], "looks like ja"),
    ):
        with pytest.raises(InputError, match=message):
            bootstrap([save(tmp_path / "data", records)], tmp_path / "model", languages=languages)
    assert not (tmp_path / "model").exists()


def test_training_is_seeded_and_resumes_to_the_same_weights(projected, mirror, tmp_path):
    data, options = [save(tmp_path / "data.jsonl", projected)], {"rounds": 2, "states": tmp_path / "states.db"}
    whole = bootstrap(data, tmp_path / "whole", **options)

    def interrupt(result):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bootstrap(data, tmp_path / "broken", on_round=interrupt, **options)
    assert [path.name for path in (tmp_path / "broken").iterdir()] == ["partial"]
    assert bootstrap(data, tmp_path / "broken", **options) == whole
    assert (tmp_path / "broken/model.safetensors").read_bytes() == (tmp_path / "whole/model.safetensors").read_bytes()
    assert "| 2 |" in (tmp_path / "whole/README.md").read_text()

    sentence = label("祖母は靴を洗った。", LabelSettings(model=str(tmp_path / "whole"))).target
    assert predicate(sentence, "洗").roleset == "wash.01"
    assert roles(sentence, "洗") == {"祖母は": "ARG0", "靴を": "ARG1"}
    with pytest.raises(InputError, match="--overwrite"):
        bootstrap(data, tmp_path / "whole")


def test_an_unseen_verb_gets_a_sensible_roleset_at_a_lower_confidence(annotator, mirror):
    seen, unseen = (
        record.target.predicates[0] for record in annotator.label(["彼は肉を食べた。", "彼は肉を頬張った。"])
    )
    assert unseen.lemma not in annotator.labeler("ja").config["counts"]["ja"]
    assert unseen.roleset in ("eat.01", "bite.01", "chew.01", "devour.01", "gobble.01", "swallow.01")
    assert unseen.confidence < seen.confidence
