from streamlit.testing.v1 import AppTest


def _form():
    import streamlit as st

    from rolebridge.ui import address

    address.synchronise()
    st.text_input("word", **address.bind("word", "cat", resets=["page"]))
    st.toggle("pt", **address.bind("pt", True))
    st.number_input("page", 1, 9, **address.bind("page", 1, within=(1, 9)))
    st.slider("least", 0.0, 1.0, **address.bind("least", 0.5, within=(0.0, 1.0)))
    st.selectbox("frame", [3, 71], **address.bind("frame", None, [3, 71]))


def opened(**address):
    app = AppTest.from_function(_form, default_timeout=60)
    app.query_params.update(address)
    return app.run()


def values(app):
    assert not app.exception
    return [widgets[0].value for widgets in (app.text_input, app.toggle, app.number_input, app.slider, app.selectbox)]


def test_an_address_fills_in_each_kind_of_widget():
    assert values(opened(word="", pt="off", page="3", least="0.25", frame="71")) == ["", False, 3, 0.25, 71]


def test_a_mistyped_address_gives_the_default_or_the_nearest_value():
    assert values(opened(pt="maybe", page="900", least="nan", frame="4")) == ["cat", True, 9, 0.5, None]


def test_a_change_is_written_and_resets_what_depends_on_it_but_no_other_pages_value():
    app = opened(page="3", elsewhere="kept").text_input(key="word").set_value("猫 & 犬").run()
    assert values(opened(**app.query_params))[:3] == ["猫 & 犬", True, 1]
    assert set(app.query_params) == {"word", "elsewhere"}


def test_a_text_too_long_for_an_address_stays_in_its_field():
    app = opened().text_input(key="word").set_value("あ" * 9000).run().run()
    assert values(app)[0] == "あ" * 9000
    assert not app.query_params
