from dataclasses import replace

import pytest
from annotation_support import ANY_LABELS, LETTERS, with_role
from hypothesis import given
from workbench_support import bought

from rolebridge.workbench.review.agreement import Accuracy, Agreement, Alpha

SENTENCE = bought().target
(BUY,) = SENTENCE.predicates


def test_alpha_is_that_of_krippendorffs_own_example():
    """Four coders and twelve units with gaps, from "Computing Krippendorff's Alpha-Reliability" (2011)."""
    alpha = Alpha()
    for unit in "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split():  # noqa: SIM905
        alpha.add(unit)
    assert alpha.value == pytest.approx(0.743, abs=0.0005)


def test_agreement_that_chance_explains_counts_for_nothing():
    agreement, other = Agreement(), with_role("ARG2")(BUY)
    for first, second in [(BUY, BUY), (BUY, other), (other, BUY), (other, other)] * 50:
        versions = [[replace(each, arguments=each.arguments[:1])] for each in (first, second)]
        agreement.add(SENTENCE, versions)
    assert agreement.scores["role"].f1 == 0.5
    assert agreement.alphas["role"].value == pytest.approx(0, abs=0.01)
    assert agreement.alphas["roleset"].value is None


def test_each_layer_has_its_own_figure():
    agreement = Agreement()
    agreement.add(SENTENCE, [[BUY], [replace(BUY, roleset="get.01", arguments=BUY.arguments[:1])]])
    f1 = {layer: score.f1 for layer, score in agreement.scores.items()}
    of_arguments = dict.fromkeys(["arguments", "heads", "role", "pt_arg", "pt_role"], 2 / 3)
    assert f1 == pytest.approx({"predicates": 1, "roleset": 0, "pt_frame": 1, **of_arguments})


def test_a_label_that_a_person_added_lowers_recall_alone():
    accuracy = Accuracy()
    accuracy.add([replace(BUY, arguments=BUY.arguments[:1])], [BUY])
    assert (accuracy.scores["role"].precision, accuracy.scores["role"].recall) == (1, 0.5)


@given(ANY_LABELS, ANY_LABELS)
def test_the_order_of_annotators_does_not_matter_and_oneself_agrees(first, second):
    def figures(*versions):
        agreement = Agreement()
        agreement.add(LETTERS, versions)
        return [(score.f1, agreement.alphas[layer].value) for layer, score in agreement.scores.items()]

    assert figures(first, second) == figures(second, first)
    assert {alpha for _, alpha in figures(first, first)} <= {1, None}
