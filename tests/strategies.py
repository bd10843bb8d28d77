"""Generated records."""

from hypothesis import strategies as st

from rolebridge.annotation import Argument, Predicate, Record, Sentence, Token


@st.composite
def records(draw):
    """A parsed sentence with one predicate whose arguments do not overlap."""
    words = draw(
        st.lists(
            st.text('ab猫買っ#*(_"<-1𠮷', min_size=1, max_size=3).filter(lambda w: w != "_"), min_size=2, max_size=8
        )
    )
    text, tokens, root = "", [], draw(st.integers(0, len(words) - 1))
    for i, word in enumerate(words):
        text += draw(st.sampled_from(["", " ", "\u3000"])) if i else ""
        tokens.append(
            Token(
                (len(text), len(text) + len(word)),
                "x",
                "VERB",
                None if i == root else root,
                "root" if i == root else "dep",
            )
        )
        text += word
    labels = st.sampled_from([None, "ARG0", "ARG1", "ARGM-TMP", "C-ARG1", "R-ARGM-LOC", "ARGA"])
    arguments = [Argument(t.span, t.span, role) for i, t in enumerate(tokens) if i != root and (role := draw(labels))]
    return Record(
        "1",
        Sentence(
            "ja", text, tuple(tokens), (Predicate(tokens[root].span, roleset="buy.01", arguments=tuple(arguments)),)
        ),
    )
