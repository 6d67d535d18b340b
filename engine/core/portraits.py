"""What a sheet's `portrait` can be.

- An address, which Discord fetches and the bot never does.
- `UPLOADED`, for a picture that is stored beside the sheet, so that loading a sheet stays quick.
- That picture itself as a data URL, wherever the sheet is away from the store.
"""

import base64
import re

from engine.errors import Refusal
from engine.words.matching import fold

LIMIT = 1000
PICTURE_BYTES = 48_000
UPLOADED = "uploaded"
_JPEG = "data:image/jpeg;base64,"
# "/9j/" is how every JPEG starts.
PICTURE = rf"^{_JPEG}/9j/(?:[A-Za-z0-9+/]{{4}}){{0,{PICTURE_BYTES // 3}}}(?:[A-Za-z0-9+/]{{2}}[A-Za-z0-9+/=]=)?\Z"
# A public name, not a number or a local one, and nothing that would make Discord reject the card.
_ADDRESS = re.compile(
    r"https://(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}(?:[/?][\w\-.~:/?#@!$&'()*+,;=%]*)?", re.A | re.I
)
_ON_DISCORD = re.compile(r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/(?:ephemeral-)?attachments/", re.I)


def is_address(portrait: str) -> bool:
    return len(portrait) <= LIMIT and bool(_ADDRESS.fullmatch(portrait))


def is_picture(portrait: str) -> bool:
    return bool(re.match(PICTURE, portrait))


def check(portrait: str) -> None:
    if not (portrait in ("", UPLOADED) or is_address(portrait) or is_picture(portrait)):
        raise Refusal(
            f"The portrait must be a plain https:// address, or a JPEG of up to {PICTURE_BYTES:,} bytes as the bot "
            "wrote it. Remove it, and use /character portrait afterwards."
        )


def read_address(text: str) -> str:
    """Empty for "none"."""
    address = text.strip().removeprefix("<").removesuffix(">")
    if fold(address) in ("none", "remove", "delete"):
        return ""
    if not is_address(address):
        raise Refusal(
            f"A portrait's address starts https://, and has up to {LIMIT:,} characters and no spaces. "
            "To remove the portrait, use address:none."
        )
    return lasting(f"https{address[5:]}")


def lasting(address: str) -> str:
    """A link copied from Discord ends in a signature that expires. Given the link without it, Discord signs afresh."""
    return address.partition("?")[0] if _ON_DISCORD.match(address) else address


def from_jpeg(content: bytes) -> str:
    return _JPEG + base64.b64encode(content).decode()


def as_jpeg(picture: str) -> bytes:
    return base64.b64decode(picture.removeprefix(_JPEG))
