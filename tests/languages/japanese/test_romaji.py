"""Names that English spells as they sound."""

from rolebridge.languages.japanese.romaji import sound_alike


def test_a_long_reading_is_found_inside_an_english_word():
    assert sound_alike(["Yoshimitsu", "temple"], ["義満", "寺"]).tolist() == [[1, 0], [0, 0]]


def test_a_short_name_must_be_the_whole_word_with_a_capital():
    table = sound_alike(["Ken", "Aya", "ken", "Kennel"], ["健", "彩"])
    assert table.tolist() == [[1, 0], [0, 1], [0, 0], [0, 0]]
