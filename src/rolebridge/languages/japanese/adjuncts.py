"""PT's adjunct roles, which follow from a phrase's form: its examples list almost none."""

from __future__ import annotations

import re

from rolebridge.annotation.clauses import Site
from rolebridge.languages.japanese.nouns import is_time_adverb

_CLAUSES = {
    "CAU": "ので から もので だけに",
    "CND": "ば たら なら ならば と ては 仮定形 なきゃ だら",
    "BUT": "が けど けれど けれども のに ても でも にもかかわらず ものの",
    "MNR": "ながら つつ のように",
    "TMP": "てから まで までに につれて なり",
    "PRP": "ように よう には",
}
_PARTICLES = {
    "LOC": "において から",
    "DIR": "へ まで",
    "MNS": "によって を通じて",
    "CRT": "より に対して にとって",
    "SCP": "について にわたって にかけて",
    "CMP": "として",
    "REC": "と とともに",
    "MNR": "のように",
    "SPK": "によると",
    "TMP": "に際して までに",
    "BUT": "にもかかわらず",
    "MDF": "の",
}
_NOUNS = {
    "CAU": "せい おかげ お陰 ゆえ 故 結果",
    "CND": "場合 限り かぎり",
    "MNR": "まま 通り とおり どおり",
    "REC": "一緒 共",
}
_DEGREE = re.compile(
    r"とても|とっても|非常|かなり|少し|ちょっと|もっと|あまり|あんまり|全く|まったく|全然|大変|すごく|ずいぶん|随分|最も|一番|たくさん|ほとんど|さらに|十分|極めて|より|そんなに|完全"
)
_STANCE = re.compile(
    r"たぶん|多分|おそらく|恐らく|きっと|もし|ぜひ|是非|どうぞ|どうか|やはり|やっぱり|もちろん|実は|本当|確か|決して|必ず|ただ|また|特に|むしろ|一体|いったい|とにかく|絶対"
)


def _find(table: dict[str, str], word: str) -> str | None:
    return next((role for role, words in table.items() if word in words.split()), None)


def _adverb(text: str) -> str:
    if is_time_adverb(text):
        return "TMP"
    if text.startswith(("なぜ", "何故", "どうして", "なんで")):
        return "CAU"
    return "EXT" if _DEGREE.match(text) else "ADV" if _STANCE.match(text) else "MNR"


def bare_marker(site: Site) -> str:
    """Its case particle without the focus particles around it: には -> に, だけを -> を."""
    marker = re.sub("^(だけ|など|ばかり|のみ|くらい|ぐらい|か(?!ら)|の(?=[がをはも]))", "", site.marker)
    return re.sub("(は|も|しか|さえ|こそ)$", "", marker)


def certain_adjunct(site: Site, phrase: str, head: str) -> str | None:
    """The role of a phrase that is an adjunct whatever the frame."""
    kind, marker = site.category, bare_marker(site)
    if site.case in ("ga", "o", "topic") or site.quoted:
        return None
    if kind in ("connective", "interjection", "adnominal"):
        return {
            "connective": "BUT" if head.startswith(("しかし", "でも", "だが", "けれど")) else "AND",
            "interjection": "SPK",
        }.get(kind, "MDF")
    if kind == "adverb" or (
        marker in ("", "に") and (_STANCE.fullmatch(head) or _DEGREE.fullmatch(head) or is_time_adverb(phrase))
    ):
        return _adverb(phrase)
    if kind in ("verb", "clause", "adjective"):
        if phrase.endswith(("ずに", "ないで")):
            return "MNR"
        if (
            site.marker.endswith("か")
            or marker in ("に", "ように", "よう", "のに")
            or (kind == "adjective" and marker == "連用形")
        ):
            return None  # a complement for some verbs: 来るか聞く, 高くなる
        return _find(_CLAUSES, site.marker) or _find(_CLAUSES, marker) or "AND"
    if phrase in ("これから", "それから"):
        return "TMP"
    if head in ("ため", "為"):
        return "CAU" if re.search("(た|だ|い|な)(ため|為)", phrase) or not marker else "PRP"
    timed = (kind == "time" or (site.case == "time" and kind not in ("person", "place"))) and marker not in (
        "と",
        "より",
        "について",
        "として",
    )
    return _find(_NOUNS, head) or (
        "TMP" if timed and (site.case != "ni" or (kind == "time" and len(phrase) > 2)) else None
    )


def likely_adjunct(site: Site, phrase: str) -> str:
    """The role of a phrase for which the frame has no slot."""
    kind, marker = site.category, bare_marker(site)
    if kind == "adjective" and marker in ("に", "連用形", "と"):
        return _adverb(phrase)
    if kind in ("verb", "clause", "adjective"):
        return _find(_CLAUSES, marker) or ("PRP" if marker == "に" else "ADV")
    if marker in ("で", "によって", "から") and kind == "cause":
        return "CAU"
    if marker in ("で", "に") or site.tie == "relative":
        return {"place": "LOC", "amount": "EXT", "time": "TMP"}.get(kind) or (
            "MNS" if marker != "に" else "PRP" if kind == "action" else "ADV"
        )
    counted = kind == "amount" or bool(re.search(r"[\d一二三四五六七八九十何数]", phrase[:2])) or _DEGREE.match(phrase)
    return _find(_PARTICLES, marker) or ("EXT" if counted else "ADV")
