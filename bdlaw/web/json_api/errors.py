"""Every error as JSON of one shape."""

import logging
from http import HTTPStatus

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from bdlaw.model.errors import BdlawError, InputError, NotFoundError
from bdlaw.query.names.choosing import UnknownLawError
from bdlaw.text.message import Message, say
from bdlaw.web.json_api.records import Candidate, Error, Problem
from bdlaw.web.language.translator import Translator

_CODES = {400: "bad_request", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}
_LONGEST_NAME = 40
log = logging.getLogger("bdlaw")


def is_of_the_server(error: BdlawError) -> bool:
    return not isinstance(error, InputError)


def told_to_the_operator(error: BdlawError) -> Message:
    """Its own words name the server's files. This gives what the public is told instead."""
    log.error("%s", error)
    return say("The server cannot read its store just now. Try again later.")


def error_response(
    status: int, message: str, code: str | None = None, candidates: list[Candidate] | None = None
) -> Response:
    problem = Problem(
        status=status,
        code=code or _CODES.get(status, "server_error"),
        message=message,
        candidates=candidates or [],
    )
    return JSONResponse(Error(error=problem).model_dump(), status)


async def explain(request: Request, error: Exception, is_public: bool) -> Response:
    message = str(error)
    if is_public and isinstance(error, BdlawError):
        words = told_to_the_operator(error) if is_of_the_server(error) else error.message
        message = Translator("en").text(words)
    if isinstance(error, UnknownLawError):
        code = "ambiguous" if error.reason == "ambiguous" else "not_found"
        candidates = [Candidate(act_id=law.act_id, title=law.title) for law in error.laws]
        return error_response(404, message, code, candidates)
    if isinstance(error, NotFoundError):
        return error_response(404, message)
    if isinstance(error, InputError):
        return error_response(400, message)
    if isinstance(error, BdlawError):
        return error_response(503, message, "store_error")
    if isinstance(error, RequestValidationError):
        return error_response(400, _bad_parameters(error))
    if isinstance(error, HTTPException):
        message = (
            f"{HTTPStatus(error.status_code).phrase}. /api/v1/openapi.json lists what there is."
        )
        response = error_response(error.status_code, message)
        response.headers.update(error.headers or {})
        return response
    return error_response(500, "bdlaw has a fault. The server's output has the details.")


def _bad_parameters(error: RequestValidationError) -> str:
    sentences = []
    for fault in error.errors():
        name = str(fault["loc"][-1])[:_LONGEST_NAME]
        if fault["type"] == "extra_forbidden":
            sentences.append(f"There is no parameter {name!r} here.")
        elif fault["type"] == "string_pattern_mismatch" and name != "year":
            sentences.append(f"{name}: Write a day as YYYY-MM-DD.")
        else:
            sentences.append(f"{name}: {fault['msg']}.")
    return " ".join(sentences)
