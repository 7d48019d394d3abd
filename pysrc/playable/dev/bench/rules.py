"""How the phrase rules grow with the history, in their worst case: one long loop."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from playable.dev.bench import Bench, Row, fastest
from playable.engine import phrases


def measure(_: Bench) -> Iterator[Row]:
    logits = np.zeros(1000)
    for name, rule, strength in (("DRY", phrases.dry, 0.8), ("N-gram ban", phrases.ngram_ban, 3)):
        short, long = (
            fastest(partial(rule, logits, np.arange(length) % 2, strength))
            for length in (4000, 40_000)
        )
        measured = f"{long * 1000:.1f} ms, {long / short:.1f} x"
        baseline = f"a tenth of it: {short * 1000:.1f} ms"
        yield Row(f"{name}, 40,000-token history", measured, baseline, "15 x", long <= 15 * short)
