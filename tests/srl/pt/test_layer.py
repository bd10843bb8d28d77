from rolebridge.annotation import Argument, Predicate
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.annotation.frames import DualRole, FrameChoice
from rolebridge.srl.pt.layer import _with_roles


def test_two_labels_on_one_phrase_both_stay():
    site = Site(0, (0, 2), (0, 1), case="o")
    clause = Clause(2, (2, 4), "verb", "読む", sites=(site,))
    labels = (Argument(site.span, site.head, "ARG0"), Argument(site.span, site.head, "ARG1"))
    choice = FrameChoice(1, 1.0, None, {0: DualRole("Arg1", "対象", "frame")}, {0: "を"})
    result = _with_roles(clause, Predicate(clause.span, arguments=labels), choice)
    assert [(argument.role, argument.pt_arg) for argument in result.arguments] == [("ARG0", "Arg1"), ("ARG1", "Arg1")]
