import pytest
from workbench_support import bought, labelled, sample_search

from rolebridge import InputError
from rolebridge.resources.thesaurus import read_thesaurus
from rolebridge.workbench.proposals import accept_proposal, draft_proposal

THESAURUS = sample_search().thesaurus
AGENT, THEME = "ARG0/Arg0/動作主", "ARG1/Arg1/対象"


def draft(sentence, frame=None, title="新しい"):
    return draft_proposal(sentence, sentence.predicates[0], THESAURUS, frame, title)


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("社長は昨日社員を切った。", [f"社長/は/ga/{AGENT}", "昨日///ARGM-TMP/ArgM-TMP/時間", f"社員/を/o/{THEME}"]),
        ("社員が社長に切られた。", [f"社員/が/ga/{THEME}", f"社長/に/ni/{AGENT}"]),
        ("社員が社長に切られた。", [f"社員/が//{THEME}", f"社長/に//{AGENT}"]),
        ("会長が社長に社員を切らせた。", ["会長/が/ga/ARGA/ArgA/使役者", f"社長/に/ni/{AGENT}", f"社員/を/o/{THEME}"]),
        ("社長が切った社員に会う。", [f"社長/が/ga/{AGENT}", f"社員/に/o/{THEME}"]),
    ],
    ids=["topic", "passive", "passive with added arguments", "causative", "relative"],
)
def test_the_example_is_in_the_active_voice(text, arguments):
    entry = draft(labelled(text, "切", "切る", *arguments)).entry()
    assert entry.example == "社長が社員を切る"
    assert [slot.arg for slot in entry.slots] == ["Arg0", "Arg1"]


@pytest.mark.parametrize(("arguments", "message"), [([], "its arguments"), ([f"彼/が/ga/{AGENT}"], "Give 縁 its")])
def test_a_new_sense_needs_the_nouns_that_tell_it_apart(arguments, message):
    with pytest.raises(InputError, match=message):
        draft(labelled("彼が縁を切った。", "切っ", "切る", *arguments))
    assert draft(labelled("彼が縁をググった。", "ググっ", "ググる", *arguments)).headword == "ググる"


@pytest.mark.parametrize(("frame", "message"), [(None, "Give the new frame a name"), (7, "no frame 7")])
def test_a_proposal_needs_a_frame(frame, message):
    with pytest.raises(InputError, match=message):
        draft(bought().target, frame, " ")


def test_accepting_adds_each_example_once_and_a_name_is_one_frame(tmp_path):
    book, car = bought("本").target, bought("車").target
    proposals = draft(book), draft(book), draft(car), draft(car, title="別の"), draft(car, 9002)
    frames = [accept_proposal(proposal, THESAURUS, tmp_path / "extension") for proposal in proposals]
    assert frames == [100_001, 100_001, 100_001, 100_002, 9002]
    assert [entry.frame for entry in read_thesaurus(tmp_path / "extension").entries] == frames[1:]
