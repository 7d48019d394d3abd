"""Why language models loop, how a repetition penalty stops it, and what it breaks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playable.api import beam_search, next_token_probs

__all__ = ["beam_search", "next_token_probs"]


def __getattr__(name: str) -> Any:
    """Load the engine profiles on first use, so that the episodes can start without them."""
    if name not in __all__:
        raise AttributeError(f"module 'playable' has no attribute {name!r}")
    from playable import api

    return getattr(api, name)
