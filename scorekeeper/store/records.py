"""What the store hands out and takes in, apart from the engine's own values."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto

import msgspec

from ..engine.club import ClubSettings
from ..engine.deals import Deal
from ..engine.history import Difference
from ..engine.overruling import Overruling
from ..engine.partie import Partie
from .database import DAMAGED, StorageError

type Subject = dict[str, str | int]


class NoSuchLinkError(Exception):
    """The token opens nothing, or has been replaced."""


class ReadOnlyLinkError(Exception):
    """A watching link was used to write."""


def new_token() -> str:
    return secrets.token_urlsafe(16)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decoder[T](shape: type[T]) -> Callable[[str], T]:
    """Reads stored JSON. The database does not notice damage inside a text, but this does."""
    decode = msgspec.json.Decoder(shape).decode

    def read(text: str) -> T:
        try:
            return decode(text)
        except msgspec.DecodeError as error:
            raise StorageError(DAMAGED) from error

    return read


class Kind(StrEnum):
    STARTED = auto()
    IMPORTED = auto()
    DEAL_RECORDED = auto()
    DEAL_INSERTED = auto()
    DEAL_CORRECTED = auto()
    DEAL_DELETED = auto()
    PLAYER_ADDED = auto()
    PLAYER_RENAMED = auto()
    PLAYER_MOVED = auto()
    PLAYER_CHANGED = auto()
    PLAYER_LEFT = auto()
    PLAYER_RETURNED = auto()
    DEALER_SET = auto()
    ADJUSTED = auto()
    ADJUSTMENT_REMOVED = auto()
    RULES_CHANGED = auto()
    PLAYED_ON = auto()
    START_CHANGED = auto()
    STAKES_CHANGED = auto()
    ENDED = auto()
    ENDED_EARLY = auto()
    REOPENED = auto()
    DELETED = auto()
    RESTORED = auto()
    LINK_REPLACED = auto()
    UNDONE = auto()


@dataclass(frozen=True, slots=True)
class Write:
    """Who asks for a change. The id is made on the phone, so that a retry counts once."""

    id: str = field(default_factory=new_token)
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    partie: Partie
    kind: Kind
    subject: Subject = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Change:
    number: int
    at: int
    seat: str | None
    kind: Kind
    subject: Subject
    undone: bool
    difference: Difference | None


@dataclass(frozen=True, slots=True)
class LiveState:
    """What the phones at a table share, but is no fact of the partie."""

    open_deal: Deal | None = None
    #: For each phone that has picked a seat, its player.
    seats: dict[str, int] = field(default_factory=dict)
    #: The last that was made in an open deal.
    overruling: Overruling = field(default_factory=Overruling)


@dataclass(frozen=True, slots=True)
class Opened:
    """A partie as one link sees it. It holds no token that is wider than that link."""

    #: Opens nothing. Phones keep their unsent entries under it, so they outlast a new link.
    id: str
    token: str
    may_score: bool
    watch_token: str
    version: int
    deleted: bool
    partie: Partie
    live: LiveState
    #: The same kind of link to the partie that "Play again" started.
    next_token: str | None
    #: The newest change that can be undone.
    last_change: Change | None


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    token: str
    settings: ClubSettings
