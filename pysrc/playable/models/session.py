"""The one model that a tab has loaded, and the steps by which the page's worker loads it."""

import gc
import json
from collections.abc import Iterator
from typing import Any

from playable.browser import replies
from playable.engine.run import Run
from playable.lessons.kit.lesson import View
from playable.models.loading import Loader, RealModel


class Session:
    model: RealModel | None = None
    loader: Loader

    def __init__(self) -> None:
        self.runs: dict[str, tuple[object, Run]] = {}  # the latest of each name, and its inputs

    def use(self, model: RealModel | None) -> None:
        self.model, self.runs = model, {}

    def begin(self, name: str, sizes: str) -> None:
        self.loader = Loader(name, json.loads(sizes))
        self.use(None)  # two large models do not fit in one tab
        gc.collect()

    def feed(self, file: str, chunk: Any) -> None:
        self.loader.feed(file, chunk.to_bytes())

    def close(self, file: str) -> None:
        self.loader.close(file)

    def finish(self, encode: Any, decode: Any, size: int) -> None:
        """The tokenizer is JavaScript here, and ids cross over as JSON."""
        model = self.loader.finish(
            lambda text: list(json.loads(encode(text))),
            lambda ids: str(decode(json.dumps(ids))),
            size,
        )
        self.use(model)
        del self.loader


SESSION = Session()


def step(name: str, *values: Any) -> Iterator[str]:
    """Take one step of loading. Only a failure has a reply."""

    def work() -> Iterator[View]:
        getattr(SESSION, name)(*values)
        yield {}

    return replies(work())
