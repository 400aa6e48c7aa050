"""Ranking foods for a query.

A row scores for how much of its name the query covers and for how common the food is. It pays for each typed word
that it lacks or matches only loosely. The query is read in several ways, and a food keeps its best score.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from armonia.foods.engine import italian
from armonia.foods.engine.catalogue import built_in
from armonia.foods.engine.index import Index
from armonia.foods.engine.words import in_usda_words, spellings, stem, synonym_spellings, words

MOST_WORDS, LONGEST_WORD = 10, 40
COVERAGE_SCORE, HABIT_SCORE = 3.0, 20.0
# What a row pays when it has a typed word only as a completion, a correction, or "cooked" for a way of cooking.
COMPLETED, COMPLETED_A_WHOLE_WORD, CORRECTED, COOKED_SOMEHOW, REWORDED = 0.3, 2.6, 0.9, 0.7, 0.5
# What it pays for lacking a word. The last word is usually the food itself.
MISSING, MISSING_LAST, MISSING_STATE, MISSING_FILLER = 5.0, 5.5, 3.5, 0.6
# What a built-in food pays for having, in English, a word that was typed in Italian: "latte" is then milk.
FALSE_FRIEND = 3.0
# A word that few foods have says more.
MISSING_RARE, RARE_ROWS = 1.5, 40
COOKING = frozenset(words("grilled baked roasted roast steamed boiled broiled poached sauteed seared stewed braised"))
STATES = COOKING | frozenset(words("raw cooked fried frozen canned dried dry smoked toasted"))
FILLERS = frozenset(
    words("fresh organic homemade plain large small medium big chopped sliced slice diced grated shredded piece cup")
    + words("bowl glass whole natural regular ripe boneless skinless fillet free range mixed lean cold warm my some")
)


@dataclass(frozen=True)
class Hit:
    ref: str
    name: str
    score: float
    # Whether it has every typed word that matters, and the share of its name that those words make up.
    is_complete: bool
    coverage: float


@dataclass(frozen=True)
class _Term:
    """One typed word: what each indexed word that may stand for it costs, and the cost of having none."""

    costs: Mapping[str, float]
    missing: float


@cache
def built_in_index() -> Index:
    return Index(built_in().values())


def _is_known(word: str, indexes: Sequence[Index]) -> bool:
    return any(stem(word) in index.postings for index in indexes)


def _corrections(word: str, vocabulary: Sequence[str]) -> dict[str, int]:
    most_edits = 0 if len(word) < 3 or word.isdigit() else 1 if len(word) < 6 else 2 if len(word) < 9 else 3
    found = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=most_edits, limit=12)
    # People rarely mistype the first letter.
    return {spelt: int(edits) + (spelt[0] != word[0]) for spelt, edits, _ in found}


def _term(word: str, is_last: bool, indexes: Sequence[Index]) -> _Term:
    own, known = stem(word), _is_known(word, indexes)
    costs = {own: 0.0}
    if (is_last or not known) and not word.isdigit():
        # "Pea" is a food, so it is less likely than "pean" to be the start of "peanut".
        cost = COMPLETED_A_WHOLE_WORD if known and len(word) > 2 else COMPLETED
        costs = {stem(spelt): cost for index in indexes for spelt in index.completions(word)} | costs
    if not known:
        for index in indexes:
            for spelt, edits in _corrections(word, index.spellings).items():
                costs[stem(spelt)] = min(costs.get(stem(spelt), MISSING), CORRECTED * edits)
    if own in COOKING:
        costs["cooked"] = COOKED_SOMEHOW
    is_rare = known and sum(len(index.postings[own][0]) for index in indexes if own in index.postings) < RARE_ROWS
    missing = (MISSING_LAST if is_last else MISSING) + MISSING_RARE * is_rare
    return _Term(costs, MISSING_FILLER if own in FILLERS else MISSING_STATE if own in STATES else missing)


def _readings(typed: list[str], indexes: Sequence[Index]) -> list[tuple[list[str], float]]:
    """The query as typed, in USDA's words, and with a space added or dropped; each with its cost."""
    readings = [(typed, 0.0), *((reading, REWORDED) for reading in in_usda_words(typed))]
    for place, word in enumerate(typed):
        before, after = typed[:place], typed[place + 1 :]
        if after and _is_known(word + after[0], indexes):
            readings.append(([*before, word + after[0], *after[1:]], REWORDED))
        if _is_known(word, indexes):
            continue
        for cut in range(3, len(word) - 2):
            if _is_known(word[:cut], indexes) and _is_known(word[cut:], indexes):
                readings.append(([*before, word[:cut], word[cut:], *after], CORRECTED))
        for spelt, edits in _corrections(word, synonym_spellings()).items():
            readings += [(reading, CORRECTED * edits) for reading in in_usda_words([*before, spelt, *after])[-1:]]
    return sorted(readings, key=lambda reading: reading[1])[:6]


def _italian_readings(query: str) -> list[tuple[list[str], float]]:
    """The query in English, and so again with an unfinished or mistyped word made good; each with its cost."""
    typed = [word[:LONGEST_WORD] for word in italian.food_words(query)[:MOST_WORDS]]
    vocabulary, guesses = italian.vocabulary(), [(typed, 0.0)]
    for place, word in enumerate(typed):
        if word in vocabulary or len(word) < 3 or _is_known(word, [built_in_index()]):
            continue
        costs = {spelt: CORRECTED * edits for spelt, edits in _corrections(word, vocabulary).items()}
        costs |= {spelt: REWORDED for spelt in vocabulary if spelt.startswith(word)}
        guesses += [([*typed[:place], spelt, *typed[place + 1 :]], cost) for spelt, cost in costs.items()]
    readings = [(english, cost) for guess, cost in guesses if (english := italian.in_english(guess)) != guess]
    if not readings and typed and typed != spellings(query):
        return [(typed, 0.0)]
    return sorted(readings, key=lambda reading: reading[1])[:4]


def _best_rows(index: Index, terms: Sequence[_Term], habit: np.ndarray, limit: int, cost: float) -> list[Hit]:
    size = len(index.refs)
    paid, coverage = np.zeros(size, np.float32), np.zeros(size, np.float32)
    is_complete, is_found = np.ones(size, bool), np.zeros(size, bool)
    needed = min(max(term.missing for term in terms), MISSING)
    for term in terms:
        costs, shares = np.full(size, np.inf, np.float32), np.zeros(size, np.float32)
        for word, word_cost in sorted(term.costs.items(), key=lambda item: -item[1]):
            if word in index.postings:
                rows, share = index.postings[word]
                shares[rows] = np.where(costs[rows] == np.float32(word_cost), np.maximum(shares[rows], share), share)
                costs[rows] = word_cost
        has = np.isfinite(costs)
        paid += np.where(has, costs, term.missing)
        coverage += shares
        is_complete &= has | (term.missing == MISSING_FILLER)
        is_found |= has & (term.missing >= needed)
    coverage = np.minimum(coverage, 1)
    is_habit = (habit > 0) & is_complete & (coverage > 0) & (paid < COMPLETED_A_WHOLE_WORD)
    # Being common helps a food only as far as the query is about it.
    trust = np.where(is_complete, 1.0, 0.5) * np.minimum(0.2 + 2 * coverage, 1)
    priors = np.minimum(index.priors, index.priors * trust)
    scores = COVERAGE_SCORE * coverage + priors - paid - cost + is_habit * HABIT_SCORE * (1 + habit)
    found = np.flatnonzero(is_found)
    best = found[np.argsort(-scores[found], kind="stable")[: 4 * limit]]
    return [
        Hit(index.refs[r], index.names[r], float(scores[r]), bool(is_complete[r]), float(coverage[r])) for r in best
    ]


def search(
    query: str,
    indexes: Sequence[Index],
    habits: Mapping[str, float] | None = None,
    limit: int = 10,
    language: str = "en",
) -> list[Hit]:
    """`habits` weighs, from 0 to 1, the foods that this person logs. One that fits the query beats all others."""
    typed = [word[:LONGEST_WORD] for word in spellings(query)[:MOST_WORDS]]
    if not typed:
        return []
    weights = [index.weights(habits or {}) for index in indexes]
    hits = []
    translated = _italian_readings(query) if language == "it" else []
    is_italian = any(cost == 0 for _reading, cost in translated)
    for order, (reading, cost) in enumerate([*translated, *_readings(typed, indexes)]):
        is_false_friend = is_italian and order >= len(translated)
        terms = [_term(word, place == len(reading), indexes) for place, word in enumerate(reading, 1)]
        for index, habit in zip(indexes, weights, strict=True):
            extra = FALSE_FRIEND if is_false_friend and index is built_in_index() else 0
            hits += _best_rows(index, terms, habit, limit, cost + extra)
    # USDA lists some foods several times over, with differences that our names leave out.
    distinct: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.score):
        distinct.setdefault(hit.name if hit.ref.startswith("sr28:") else hit.ref, hit)
    ranked = list(distinct.values())[:limit]
    return [hit for hit in ranked if hit.is_complete or not ranked[0].is_complete or hit.score > ranked[0].score - 3]
