"""The JSON bodies of the rules pages' calls. docs/referee.md lists their routes."""

from typing import Annotated

import msgspec

from wildfour.game.rulebook import Paragraph
from wildfour.protocol.messages import Rulebook, WireStruct
from wildfour.protocol.settings import TableSettings
from wildfour.referee.disputes import Dispute, Ruling
from wildfour.referee.questions import Question
from wildfour.referee.search import MAX_QUERY_LENGTH, SearchResult


class _Request(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    settings: TableSettings = msgspec.field(default_factory=TableSettings)


class RulesRequest(_Request, frozen=True):
    """With `previous`, an unchanged target is converted to the unit of a changed scoring."""

    previous: TableSettings | None = None


class SearchRequest(_Request, frozen=True):
    query: Annotated[str, msgspec.Meta(max_length=MAX_QUERY_LENGTH)]


class RulingRequest(_Request, frozen=True):
    dispute: Dispute


class QuestionSection(WireStruct, frozen=True):
    heading: str
    questions: tuple[Question, ...]


class ParagraphSection(WireStruct, frozen=True):
    heading: str
    paragraphs: tuple[Paragraph, ...]


class RulesDocument(WireStruct, frozen=True):
    settings: TableSettings  # In canonical form.
    rulebook: Rulebook
    question_sections: tuple[QuestionSection, ...]
    paragraph_sections: tuple[ParagraphSection, ...]


RESPONSE_TYPES = RulesDocument, SearchResult, Ruling  # Named here, so that each gets a typedef.
