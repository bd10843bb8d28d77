"""Kinds of noun, as far as their form shows them."""

from __future__ import annotations

import re

_TIME = re.compile(
    r"(今日|明日|昨日|今朝|今夜|今晩|昨夜|昨晩|ゆうべ|きのう|きょう|あした|あす|今|いま|今度|今回|前回|現在|当時|最近|昔|将来|以前|以来|以降|以後"
    r"|今後|直後|直前|当初|最初|最後|近年|普段|(?<!背)後|あと|のち|時|とき|頃|(?<![とこ])ころ|ごろ|際|最中|途中|時間|時代|時期|期間|世紀|年代|年度|年間|日間|週間|月間|分間|秒間"
    r"|朝|昼|晩|夜|夕方|午前|午後|正午|夜中|春|夏|秋|冬|休み|週末|月末|年末|曜|曜日|日|週|月|年|初頭|半ば|末期|初期|中期|後期|[日晩年前]中|いつ|たび|度|回"
    r"|[0-9一二三四五六七八九十数何](分|秒|歳|才|時半)|[年月日間分週]前)$"
)
_TIME_ADVERB = re.compile(
    r"いつも|もう|まだ|すでに|既に|すぐ|直ぐ|間もなく|まもなく|やがて|しばしば|たびたび|時々|ときどき|常に|ずっと|しばらく|かつて|再び|初めて"
    r"|ついに|遂に|やっと|ようやく|たまに|さっき|先ほど|そろそろ|いつか|早速|突然|めったに|滅多に"
)
_PERSON = re.compile(
    r"(私|わたし|僕|ぼく|俺|おれ|あたし|君|きみ|あなた|お前|彼|彼女|誰|だれ|我々|皆|みんな|自分|たち|達|ら|さん|さま|様|君|くん|ちゃん|氏"
    r"|人|人々|者|員|師|士|官|長|王|帝|皇|主|民|客|生|手|優|婦|犯|兵|僧|父|母|親|兄|姉|弟|妹|夫|妻|娘|息子|子|子供|子ども|孫|男|女|男性|女性"
    r"|少年|青年|友|友達|生徒|教授|警察|政府|社|犬|猫|鳥|トム|メアリー)$"
)
_PLACE = re.compile(
    r"(ここ|そこ|あそこ|どこ|所|ところ|場|地|地域|地方|国|県|府|州|市|区|町|村|島|山|川|海|湖|森|道|路|通り|駅|港|店|屋|家|宅|室|館|園|院|校"
    r"|学|寺|社|城|庭|街|界|内|外|中|上|下|前|横|隣|奥|側|そば|近く|付近|周辺|部|会|ホテル|レストラン|ホーム|ビル|オフィス)$"
)
_CAUSE = re.compile(
    r"(せい|おかげ|お陰|理由|原因|影響|病|病気|風邪|癌|がん|熱|事故|火事|火災|地震|台風|洪水|戦争|嵐|雨|雪|風|怪我|けが|疲れ|過労|寒さ|暑さ|痛|恐怖|ショック)$"
)


def noun_kind(text: str, tag: str) -> str:
    """time, person, place, cause, amount, action or thing, from a noun and its head's UniDic tag."""
    if "人名" in tag:
        return "person"
    if "地名" in tag:
        return "place"
    for kind, pattern in (("time", _TIME), ("cause", _CAUSE), ("person", _PERSON), ("place", _PLACE)):
        if pattern.search(text):
            return kind
    if "数詞" in tag:
        return "amount"
    return "action" if "サ変" in tag else "thing"


def is_time_adverb(text: str) -> bool:
    return bool(_TIME_ADVERB.match(text))
