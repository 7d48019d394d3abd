"""A real model in Chromium, against the matrix products that it cannot do without."""

import json
from collections.abc import Iterator

from playable.dev.bench import Bench, Row, heap_bytes
from playable.models.catalog import CHAT, SMALL, Listing
from playable.models.host import download

TIMING = """
import json, time
import numpy as np
from playable.engine.transformer import product
from playable.lessons.real_model import LESSON, result
from playable.models.session import SESSION

weights = SESSION.model.transformer.weights
matrices = [w for name, w in weights.items() if w.ndim == 2 and "embed_in" not in name]
inputs = [np.ones((1, w.shape[1]), np.float32) for w in matrices]

def products():
    for _ in range(64):
        for x, w in zip(inputs, matrices):
            product(x, w)

def page_work():
    "What the page asks for, drawing included. The unpenalised run is there already."
    del SESSION.runs["run"]
    for view in result(state):
        json.dumps(view)
    assert len(SESSION.runs["run"][1].tokens) == 64

def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start

state = LESSON.state(model="folder", length=64, repetition=1.2, prompt=PROMPT)
list(result(state))
rounds = [(seconds(page_work), seconds(products)) for _ in range(ROUNDS)]
json.dumps([*map(min, zip(*rounds)), sum(w.nbytes for w in weights.values())])
"""


def measure(
    bench: Bench, listing: Listing, prompt: str, rounds: int, target: float
) -> Iterator[Row]:
    page = bench.live_page("real-model.html#length=1")
    page.get_by_label("Pick a model folder").set_input_files(download(listing))
    page.get_by_text("The model is loaded").wait_for()
    code = f"PROMPT, ROUNDS = {prompt!r}, {rounds}\n{TIMING}"
    timed = page.workers[0].evaluate("(code) => pyodide.runPython(code)", code)
    ours, products, weights = json.loads(timed)
    yield Row(
        f"{listing.name}, tokens a second",
        f"{64 / ours:.1f}, {products / ours:.0%}",
        f"its products alone: {64 / products:.1f}",
        f"{target:.0%}",
        products / ours >= target,
    )
    if listing is CHAT:
        heap = heap_bytes(page)
        measured = f"{heap / 1e6:.0f} MB, {heap / weights:.2f} x"
        baseline = f"float32 weights: {weights / 1e6:.0f} MB"
        yield Row(f"{listing.name}, peak heap", measured, baseline, "1.4 x", heap <= 1.4 * weights)
    page.close()


def small(bench: Bench) -> Iterator[Row]:
    return measure(bench, SMALL, "The old lighthouse keeper climbed the stairs and", 25, 0.6)


def large(bench: Bench) -> Iterator[Row]:
    return measure(bench, CHAT, "Describe the sea at night.", 5, 0.75)
