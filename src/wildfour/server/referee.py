"""The calls of the rules pages. They use no storage."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from wildfour.game.rulebook import build_sections
from wildfour.language import _
from wildfour.protocol.referee import (
    ParagraphSection,
    QuestionSection,
    RulesDocument,
    RulesRequest,
    RulingRequest,
    SearchRequest,
)
from wildfour.referee.disputes import ImpossiblePositionError
from wildfour.referee.questions import build_questions
from wildfour.referee.rulings import judge_dispute
from wildfour.referee.search import search_rules
from wildfour.server.client_info import get_client_address, get_host_header, get_request_language
from wildfour.server.decoding import read_json_body
from wildfour.server.limits import Limits, Rate, TokenBucket
from wildfour.server.origins import OriginPolicy
from wildfour.server.qr_codes import render_qr_code
from wildfour.server.responses import Handler, create_json_response
from wildfour.table.broadcast.texts import get_rulebook
from wildfour.table.errors import RequestError
from wildfour.table.state.table_rules import convert_target, get_rules, normalize_settings

RULES_PAGE_PATHS = ("/rules", "/rules/referee", "/rules/sheet")

_MAX_LINK_QUERY_LENGTH = 300  # Every option at once takes about 230 characters.
_RULING_RATE = Rate(200, 4)  # Per address. The longest stack costs about 13 ms of CPU.


class RefereeEndpoints:
    def __init__(self, origins: OriginPolicy, limits: Limits) -> None:
        self._origins, self._limits = origins, limits
        self._ruling_bucket = TokenBucket(_RULING_RATE)

    def list_routes(self) -> list[tuple[str, str, Handler]]:
        """Return the method, path and handler of each call."""
        return [
            ("POST", "/api/rules", self._serve_document),
            ("POST", "/api/rules/search", self._serve_search),
            ("POST", "/api/rules/ruling", self._serve_ruling),
            ("GET", "/rules/qr.svg", self._serve_qr_code),
        ]

    async def _serve_document(self, request: Request) -> Response:
        body = await read_json_body(request, RulesRequest, self._limits)
        settings = convert_target(body.previous or body.settings, body.settings)
        settings = normalize_settings(settings)
        rules, target = get_rules(settings), settings.target
        document = RulesDocument(
            settings,
            get_rulebook(settings),
            tuple(
                QuestionSection(heading, tuple(questions))
                for heading, questions in build_questions(rules, target).items()
            ),
            tuple(
                ParagraphSection(heading, tuple(paragraphs))
                for heading, paragraphs in build_sections(rules, target).items()
            ),
        )
        return create_json_response(request, document)

    async def _serve_search(self, request: Request) -> Response:
        body = await read_json_body(request, SearchRequest, self._limits)
        settings, language = normalize_settings(body.settings), get_request_language(request)
        result = await asyncio.to_thread(
            search_rules, body.query, get_rules(settings), settings.target, language
        )
        return create_json_response(request, result)

    async def _serve_ruling(self, request: Request) -> Response:
        if not self._ruling_bucket.try_acquire(get_client_address(request)):
            raise RequestError("too_fast", _("Too many requests come from your address."))
        body = await read_json_body(request, RulingRequest, self._limits)
        rules = get_rules(normalize_settings(body.settings))
        try:
            # The first call may compile the kernel, which must not block the event loop.
            ruling = await asyncio.to_thread(judge_dispute, rules, body.dispute)
        except ImpossiblePositionError as error:
            raise RequestError("impossible_position", error.message) from None
        return create_json_response(request, ruling)

    async def _serve_qr_code(self, request: Request) -> Response:
        """Encode the link to `/rules` with the request's query."""
        if len(query := request.url.query) > _MAX_LINK_QUERY_LENGTH:
            message = f"The query can have at most {_MAX_LINK_QUERY_LENGTH} characters."
            raise RequestError("bad_message", message)
        base_url, _is_shareable = self._origins.get_base_url(get_host_header(request))
        svg = await asyncio.to_thread(render_qr_code, f"{base_url}/rules?{query}")
        return Response(svg, media_type="image/svg+xml")
