"""A user's file as text."""

from engine.errors import Refusal


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. A picture, a PDF, and a Word or Excel file cannot be read. "
            "If it is plain text, save it again with the encoding set to UTF-8."
        ) from None
