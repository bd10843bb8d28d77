import resource
import signal
from dataclasses import replace

import pytest
from support import made_up_pairs, predicate, roles, run

from rolebridge import InputError, LabelSettings, bootstrap, label, write_records

pytestmark = pytest.mark.encoder


@pytest.fixture(scope="module")
def projected(projector):
    return list(projector.project(made_up_pairs()))


def save(path, records):
    with path.open("w", encoding="utf-8") as out:
        write_records(records, out)
    return path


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


def test_training_is_seeded_and_resumes_to_the_same_weights(projected, mirror, resources, tmp_path):
    data = [save(tmp_path / "data.jsonl", projected)]
    options = {"rounds": 2, "states": tmp_path / "states.db", "resources": resources}
    (tmp_path / "whole").mkdir()
    (tmp_path / "whole/notes.txt").write_text("mine")
    whole = bootstrap(data, tmp_path / "whole", **options)
    assert (tmp_path / "whole/notes.txt").read_text() == "mine"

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


@pytest.mark.parametrize("name", ["README.md", "config.json", "model.safetensors"])
def test_it_replaces_no_file_of_anyone_elses(name, tmp_path):
    (tmp_path / name).write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match="left alone"):
        bootstrap(["data.jsonl"], tmp_path, overwrite=True)
    assert (tmp_path / name).read_text() == '{"model_type": "bert"}'


def test_a_full_disk_gets_a_message(projected, mirror, resources, tmp_path):
    from rolebridge.training.corpora.ewt import load_ewt

    data = save(tmp_path / "data.jsonl", projected)
    load_ewt("train", resources), resources.propbank()  # their caches are written before the disk is full
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, limits[1]))
    try:
        status, _, message = run("bootstrap", data, "-o", tmp_path / "model")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert status == 1
    assert "states.db" in message
    assert "Make room" in message
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["partial"]


def test_an_unseen_verb_gets_a_sensible_roleset_at_a_lower_confidence(annotator, mirror):
    seen, unseen = (
        record.target.predicates[0] for record in annotator.label(["彼は肉を食べた。", "彼は肉を頬張った。"])
    )
    assert not annotator.labeler.network.lexicon.seen("ja", unseen.lemma)
    assert unseen.roleset in ("eat.01", "bite.01", "chew.01", "devour.01", "gobble.01", "swallow.01")
    assert unseen.confidence < seen.confidence
    assert unseen.pt_frame == seen.pt_frame  # though PT spells it in kana alone
