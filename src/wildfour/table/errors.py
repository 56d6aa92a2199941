"""The rejection of a client's request."""

from wildfour.language import _
from wildfour.protocol.messages import Error


class RequestError(Exception):
    """The request changed nothing. `code` is for programs, and `message` for players."""

    def __init__(self, code: str, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.code, self.message, self.fatal = code, message, fatal

    def to_message(self, request_id: str = "") -> Error:
        return Error(request_id, self.code, self.message, self.fatal)


def create_unavailable_error() -> RequestError:
    message = _("The game cannot be saved just now. It will go on from the last saved move.")
    return RequestError("unavailable", message)
