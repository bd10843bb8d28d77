"""PT's two role layers, with English glosses."""

from __future__ import annotations

NUMBERED = ("Arg0", "Arg1", "Arg2", "Arg3", "Arg4", "Arg5", "Arg6", "ArgA", "ArgE", "ArgR")
ADJUNCTS = {
    "ArgM-TMP": "時間",
    "ArgM-LOC": "場所",
    "ArgM-DIR": "方向",
    "ArgM-EXT": "程度",
    "ArgM-CAU": "原因",
    "ArgM-PRP": "目的",
    "ArgM-MNR": "様態",
    "ArgM-ADV": "副詞相当",
    "ArgM-MNS": "手段",
    "ArgM-CND": "条件",
    "ArgM-MDF": "修飾",
    "ArgM-REC": "相互",
    "ArgM-SCP": "領域",
    "ArgM-CRT": "基準",
    "ArgM-PRX": "連語",
    "ArgM-AND": "順接",
    "ArgM-BUT": "逆接",
    "ArgM-CMP": "補語相当",
    "ArgM-SPK": "話者",
}
NAMED = {
    "動作主": "agent",
    "対象": "theme",
    "経験者": "experiencer",
    "着点": "goal",
    "起点": "source",
    "場所": "place",
    "原因": "cause",
    "相互": "counterpart",
    "基準": "standard",
    "使役": "causing force",
    "使役者": "causer",
    "被使役者": "causee",
    "手段": "means",
    "方向": "direction",
    "補語相当": "complement",
    "経路": "path",
    "連語": "part of an idiom",
    "領域": "scope",
    "目的": "purpose",
    "通過点": "point passed",
    "副詞相当": "adverbial",
    "程度": "degree",
    "状態": "state",
    "時間": "time",
    "限界": "limit",
    "様態": "manner",
    "条件": "condition",
    "修飾": "modifier",
    "順接": "sequence",
    "逆接": "contrast",
    "話者": "speaker",
    "連語副詞": "adverb of an idiom",
    "副詞": "adverbial",
    "慣用": "part of an idiom",
    "起点・着点": "source and goal",
    "その他": "other",
}
_QUALIFIERS = {
    "人": "person",
    "身体部分": "body part",
    "動作": "action",
    "生成物": "product",
    "状態": "state",
    "程度": "degree",
    "操作対象": "thing operated",
    "抽象": "abstract",
    "感情": "emotion",
    "内容物": "contents",
    "事態": "event",
    "材料": "material",
    "時": "time",
    "場所": "place",
    "を": "of the object",
    "が": "of the subject",
    "は": "of the topic",
    "に": "of the indirect object",
}


def plain_role(named: str) -> str:
    """対象（人） -> 対象."""
    return named.partition("（")[0]


def gloss(named: str) -> str:
    """対象（人） -> "theme (person)"."""
    main, qualifier = NAMED.get(plain_role(named), ""), _QUALIFIERS.get(named.partition("（")[2].rstrip("）"))
    return f"{main} ({qualifier})" if qualifier else main
