"""The search of the questions and the rulebook, which the browser and the terminal share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import msgspec

from wildfour.game.limits import Target
from wildfour.game.rulebook import Paragraph, build_sections
from wildfour.game.rules import Rules
from wildfour.language import Language
from wildfour.referee.questions import Question, build_questions
from wildfour.referee.terms import CONCEPT_PREFIX, VOCABULARY, correct_word, extract_terms

MAX_QUERY_LENGTH = 200

_MAX_TERM_COUNT = 16
_MAX_PARAGRAPH_COUNT = 4
_MIN_SCORE_RATIO = 0.65  # Of the best question's score.
# The score of a query's term, by where a question has it.
_SUBJECT_SCORE, _RELATED_SCORE, _TITLE_SCORE, _ANSWER_SCORE = 10, 8, 4, 2
_ORDER_SCORE = 3  # For two terms in the subject's order, which tells `+2 on +4` from `+4 on +2`.
_MISSING_CONTEXT_FACTOR = (
    0.75  # So `wild on +4` does not rank “Can I end on a wild or a +4?” first.
)


class SearchResult(msgspec.Struct, frozen=True):
    """The matching questions, best first, and matching paragraphs that they do not contain."""

    questions: tuple[Question, ...]
    paragraphs: tuple[Paragraph, ...]


def search_rules(query: str, rules: Rules, target: Target, language: Language) -> SearchResult:
    """Search for the concepts of `query`, in any language, and its other words in `language`."""
    if len(query) > MAX_QUERY_LENGTH:
        raise ValueError(
            f"query must have at most {MAX_QUERY_LENGTH} characters, not {len(query)}."
        )
    questions = [*chain(*build_questions(rules, target).values())]
    paragraphs = [*chain(*build_sections(rules, target).values())]
    known_terms = _collect_terms(paragraphs, language).union(
        *(extract_terms(language.say(question.title)) for question in questions)
    )
    terms = _parse_query(query, known_terms)
    if not terms:
        return SearchResult((), ())
    scores = {question.id: _score_question(question, terms, language) for question in questions}
    min_score = max(1, _MIN_SCORE_RATIO * max(scores.values()))
    matches = sorted(
        (question for question in questions if scores[question.id] >= min_score),
        key=lambda question: -scores[question.id],
    )
    answer_texts = {paragraph.text for question in matches for paragraph in question.answer}
    other_paragraphs = [
        paragraph
        for paragraph in paragraphs
        if paragraph.text not in answer_texts and _collect_terms([paragraph], language) >= {*terms}
    ]
    return SearchResult(tuple(matches), tuple(other_paragraphs[:_MAX_PARAGRAPH_COUNT]))


def _parse_query(query: str, known_terms: set[str]) -> list[str]:
    """Return the terms of `query`. A word not in `known_terms` is corrected, or else dropped."""
    typed_terms = extract_terms(query)[:_MAX_TERM_COUNT]
    terms = (
        term
        if term.startswith(CONCEPT_PREFIX) or term in known_terms
        else correct_word(term, may_be_prefix=term == typed_terms[-1])
        for term in typed_terms
    )
    known_query_terms = [term for term in terms if term]
    # In `uno last card`, `uno` names the game. The call has a word of its own: `say uno`.
    return [term for term in known_query_terms if term != "#uno"] or known_query_terms


def _score_question(question: Question, terms: Sequence[str], language: Language) -> float:
    """Return the best score of `terms` among the question's phrasings."""
    text_scores = dict.fromkeys(_collect_terms(question.answer, language), _ANSWER_SCORE)
    text_scores |= dict.fromkeys(extract_terms(language.say(question.title)), _TITLE_SCORE)
    phrasings = VOCABULARY["questions"][question.id].split(",")
    return max(_score_phrasing(phrasing, terms, text_scores) for phrasing in phrasings)


def _score_phrasing(phrasing: str, terms: Sequence[str], text_scores: dict[str, int]) -> float:
    subject, related = (
        [CONCEPT_PREFIX + concept.removeprefix("!") for concept in concepts.split()]
        for concepts in phrasing.partition("|")[::2]
    )
    scores = (
        text_scores
        | dict.fromkeys(related, _RELATED_SCORE)
        | dict.fromkeys(subject, _SUBJECT_SCORE)
    )
    ordered_pair_count = len({*pairwise(terms)} & {*pairwise(subject)})
    # The share of the subject that the query names ranks the more specific question first.
    subject_share = (Counter(subject) & Counter(terms)).total() / len(subject)
    term_score = sum(scores.get(term, 0) for term in {*terms})
    score = term_score + _ORDER_SCORE * ordered_pair_count + subject_share
    is_context_missing = "!" in phrasing and subject[0] not in terms
    return score * _MISSING_CONTEXT_FACTOR if is_context_missing else score


def _collect_terms(paragraphs: Iterable[Paragraph], language: Language) -> set[str]:
    texts = (text for item in paragraphs for text in (item.text, item.option_title) if text)
    terms = {term for text in texts for term in extract_terms(language.say(text))}
    return terms - {"#number"}  # In a rule, a number is a count. In a query, it is a card.
