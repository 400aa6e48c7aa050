"""Italian amounts and food words, put into the English that the parser and the catalogue know."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from armonia.foods.engine.words import spellings

LONGEST_TERM = 3
_LINKS = r"\b(?:(?:d|l|un|[ad]e?ll)['’]|(?:di|da|e|ed|con|il|lo|la|i|gli|le|al|all[aeo]|ai|agli|del|dell[aeo]|dei)\b)"
_JOINS = r"(?<!\d),|,(?!\d)|[;+\n]|\s(?:e|ed|con|più|and|with|&)\s"
SEPARATOR = re.compile(f"({_JOINS})")

_NUMERALS = ["due", "tre", "quattro", "cinque", "sei", "sette", "otto", "nove", "dieci"]
_COUNTS = {"un paio": 2.0, "mezzo": 0.5, "mezza": 0.5, "mezz": 0.5, "una": 1, "uno": 1, "un": 1}
_COUNTS |= {numeral: count for count, numeral in enumerate(_NUMERALS, 2)}
_MEASURES = {
    "gramm[oi]": "g",
    "ett[oi]": "hg",
    "chil[oi]": "kg",
    "litr[oi]": "l",
    "calorie": "kcal",
    "cucchiain[oi]": "tsp",
    "cucchiaio?": "tbsp",
    "bicchier[ei]|calic[ei]": "glass",
    "tazzin[ae]|bicchierin[oi]": "shot",
    "tazz[ae]": "cup",
    "scodell[ae]|ciotol[ae]": "bowl",
    "piatt[oi]": "plate",
    "porzion[ei]": "serving",
    "fett[ae](?! biscottat)": "slice",
    "pezz[oi]": "piece",
    "vasett[oi]": "pot",
    "lattin[ae]|scatolett[ae]": "can",
    "bottigli[ae]": "bottle",
    "manciat[ae]": "handful",
    "pizzico": "pinch",
    "spicchio?": "clove",
    "quadrett[oi]": "square",
    "pallin[ae]|misurin[oi]": "scoop",
}
_COUNT = re.compile(rf"(^\s*|(?:{_JOINS})\s*)({'|'.join(_COUNTS)})(?:['’]|\s+)")
_MEASURE = re.compile(rf"(?<=[\d¼-¾]) ?({'|'.join(_MEASURES)})\b")
_AND_A_HALF = re.compile(rf"(?<![\w.,/])(\d+|{'|'.join(_COUNTS)})((?: \w+)?) e mezz[oa](?=\s*$| di | d['’]|{_JOINS})")
_OF = re.compile(r"([\d¼-¾] ?(?:[a-z]+\.? )?)d(?:i |['’])")
# Italians weigh pasta and rice before cooking them.
_WEIGHED_DRY = re.compile(
    rf"([\d¼-¾] ?(?:g|gr|hg)\.? )(?:(riso(?: integrale)?)|pasta|spaghetti|maccheroni|penne)(?=\s*$|{_JOINS})"
)


def _english_measure(found: re.Match[str]) -> str:
    return " " + next(english for italian, english in _MEASURES.items() if re.fullmatch(italian, found[1]))


def with_english_amounts(line: str) -> str:
    """`due etti e mezzo di pane` becomes `2.5 hg pane`. Foods stay as typed, to match those with Italian names."""
    line = re.sub(r"(?<![\d.,])([1-9]\d?)\.(\d{3})\b", r"\1\2", line.lower())
    line = re.sub(r"(?<=\d),(?=\d)", ".", line)
    line = re.sub(r"\bun po['’]? d(?:i |['’])", "", line)
    line = _AND_A_HALF.sub(lambda found: f"{float(_COUNTS.get(found[1], found[1])) + 0.5:g}{found[2]}", line)
    line = _COUNT.sub(lambda found: f"{found[1]}{_COUNTS[found[2]]:g} ", line)
    line = _MEASURE.sub(_english_measure, line)
    return _WEIGHED_DRY.sub(lambda found: found[1] + (found[2] or "pasta") + " cruda", _OF.sub(_without_of, line))


def _without_of(found: re.Match[str]) -> str:
    """After a measure only: in `2 petti di pollo` the word belongs to the food."""
    measure = found[1][1:].strip(" .")
    return found[1] if measure in ("", "gr", "ml", "cl", "dl", *_MEASURES.values()) else found[0]


def food_words(query: str) -> list[str]:
    return spellings(re.sub(_LINKS, " ", query.lower()))


@cache
def _terms() -> Mapping[tuple[str, ...], list[str]]:
    lines = (Path(__file__).parents[1] / "data" / "synonyms_it.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split("=") for line in lines)
    return {tuple(term.split()): spellings(meant) for terms, meant in pairs for term in terms.split("|")}


@cache
def vocabulary() -> list[str]:
    """Shortest first."""
    return sorted({word for term in _terms() for word in term}, key=lambda word: (len(word), word))


def in_english(typed: Sequence[str]) -> list[str]:
    """Term by term, the longest first: `prosciutto crudo` is not raw ham. Other words stay."""
    for length in range(min(LONGEST_TERM, len(typed)), 0, -1):
        if meant := _terms().get(tuple(typed[:length])):
            return [*meant, *in_english(typed[length:])]
    return [typed[0], *in_english(typed[1:])] if typed else []
