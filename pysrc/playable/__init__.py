"""Why language models loop, how a repetition penalty stops it, and what it breaks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playable.api import beam_search, next_token_probs
    from playable.comparison import compare
    from playable.notebook import generate

__all__ = ["beam_search", "compare", "generate", "next_token_probs"]


def __getattr__(name: str) -> Any:
    """Load each function on first use, so that the episodes can start without them."""
    if name not in __all__:
        raise AttributeError(f"module 'playable' has no attribute {name!r}")
    module = {"compare": ".comparison", "generate": ".notebook"}.get(name, ".api")
    return getattr(import_module(module, __name__), name)
