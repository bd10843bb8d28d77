"""The script that Streamlit runs."""

import streamlit as st

from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.views import annotate, compare, corpus, languages, review, thesaurus
from rolebridge.ui.wording import choose_interface_language, t

st.set_page_config("rolebridge", layout="wide")
st.html(render("common.html", "style"))
with st.container(horizontal=True, vertical_alignment="center"):
    st.html(render("common.html", "brand"))
    choose_interface_language()
pages = [
    st.Page(compare.show, title=t("Compare", "比較"), url_path="compare", default=True),
    st.Page(languages.show, title=t("Languages", "多言語"), url_path="languages"),
    st.Page(thesaurus.show, title=t("Thesaurus", "シソーラス"), url_path="thesaurus"),
    st.Page(corpus.show, title=t("Corpus", "コーパス"), url_path="corpus"),
]
if not context.is_public():
    pages += [
        st.Page(annotate.show, title=t("Annotate", "アノテーション"), url_path="annotate"),
        st.Page(review.show, title=t("Review", "レビュー"), url_path="review"),
    ]
page = st.navigation(pages, position="top")
with context.plain_errors():
    page.run()
