"""A config against one engine: which fields reach it, and what it then does."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, get_args

import numpy as np

from playable.configs.catches import OVER_THE_MODELFILE, REASONING_MODEL
from playable.configs.delivery import Delivery
from playable.configs.endings import longest_reply, review_endings
from playable.configs.fields import UNKNOWN, Field
from playable.configs.findings import Finding, Id, Level, Review, review_settings
from playable.configs.guessing import guess
from playable.configs.names import meant_as
from playable.configs.parsing import read_pasted
from playable.configs.route import Fate, Route
from playable.configs.routes import routes_to
from playable.configs.snippets import snippet
from playable.engine.rules import KNOBS, PENALTIES, REAL_PENALTIES
from playable.engine.sampler import Sampler
from playable.engine.settings import Profile
from playable.wording import counted, factor

STRUCTURED = {
    *("response_format", "json_schema", "grammar", "guided_json", "structured_outputs", "format"),
}
THINKING = {"think", "enable_thinking"}
# These hold in any engine, even one that has no profile.
UNIVERSAL: set[Id] = {
    *("rewards", "too-strong", "formats", "twice", "several", "not-checked"),
    *("bare-template", "bad-stop", "ignore-eos"),
}


def safe(value: Any) -> str:
    """A value as short text. Only numbers and switches are shown, since a string may be a key."""
    if value is None or (isinstance(value, int | float) and abs(value) < 1e9):
        return json.dumps(value)
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "some text" if isinstance(value, str) else "not known"


def asks_for_structure(field: Field) -> bool:
    if field.name not in STRUCTURED or (field.name == "format" and field.value is UNKNOWN):
        return False
    return bool(field.value) and not re.fullmatch(r"\W*(type\W*)?text\W*", str(field.value))


class Report:
    def __init__(self, text: str, engine: Profile | None) -> None:
        self.pasted = pasted = read_pasted(text)
        self.guess = guess(pasted, engine)
        self.engine, self.route, self.doubt = self.guess.engine, self.guess.route, self.guess.doubt
        self.routes = [self.route, *routes_to(self.engine, pasted.evidence)]
        self.delivery = delivery = Delivery(pasted, self.guess)
        self.given = delivery.given
        switched_off = {each.name: KNOBS[each.knob].default for each in delivery.skipped}
        self.effective = self.engine.effective(self.route.defaults | self.given | switched_off)
        self.recipe = self.engine.recipe(self.effective)
        self.wants_json = any(map(asks_for_structure, pasted.fields))
        switches = (each.value for each in pasted.fields if each.name in THINKING)
        self.thinks = True in switches or bool(re.search(REASONING_MODEL, pasted.evidence))
        self.longest_reply = longest_reply(delivery.fields)
        found = dict.fromkeys(self.within_doubt(self.review()))
        self.findings = sorted(found, key=lambda each: get_args(Level).index(each.level))
        self.settle_fates()

    @property
    def unknown(self) -> set[str]:
        """The knobs of which this paste does not settle what they do."""
        fates = zip(self.delivery.fields, self.delivery.fates, strict=True)
        names = (each.name for each, fate in fates if fate == "unknown" and each.value is not None)
        knobs = {knob for name in names if (knob := meant_as(name))}
        is_whole = self.route.id == "generation-config" or "do_sample" in self.route.defaults
        if "do_sample" in self.effective and not ("do_sample" in self.given or is_whole):
            knobs.add("sample")  # the model's own config decides
        return knobs

    def review(self) -> Iterator[Finding]:
        fields, unknown = self.delivery.fields, self.unknown
        is_worded = self.pasted.form == "loose" or any(f.name == "do_sample" for f in fields)
        yield from self.delivery.findings
        yield from review_endings(self.pasted.fields, self.engine.name)
        about = self.recipe, self.wants_json, self.longest_reply, is_worded
        yield from review_settings(Review(self.engine, self.given, unknown, *about))
        if "top_p" in self.route.defaults:
            yield Finding("caveat", "note", "", *OVER_THE_MODELFILE[1:], "routes")
        if others := self.pasted.others:
            problem = f"Only the first config was checked, and not {counted(others, 'other')}."
            yield Finding("several", "note", "", problem, "Paste each on its own.", "formulas")
        if not any(meant_as(field.name) for field in fields):
            problem = "No sampling setting was found, so the defaults apply."
            fix = "If the text has one, paste only the part that sets it."
            yield Finding("nothing-set", "note", "", problem, fix, "formulas")

    def within_doubt(self, findings: Iterator[Finding]) -> Iterator[Finding]:
        """No verdict may rest on a guess."""
        for each in findings:
            if not self.doubt or each.id in UNIVERSAL:
                yield each
            elif self.guess.is_foreign:
                if each.id == "greedy" and each.field in self.given:
                    yield each
            elif each.id == "not-applied":
                problem = f"This holds if the engine is {self.engine.name}. {each.problem}"
                level = "warning" if each.level == "error" else each.level
                yield each._replace(id="not-checked", level=level, problem=problem)
            else:
                yield each

    def settle_fates(self) -> None:
        """A setting that arrives is still not applied if a finding says that it does nothing."""
        for each in self.findings:
            if each.id in ("idle", "not-checked") and (knob := meant_as(each.field)):
                self.delivery.mark(knob, "ignored" if each.id == "idle" else "unknown")
        for knob in PENALTIES:
            if self.recipe.is_on(knob) and not self.recipe.bites(knob):
                self.delivery.mark(knob, "ignored")
        if self.doubt:
            self.delivery.fates = ["unknown"] * len(self.delivery.fields)

    @property
    def picked(self) -> list[tuple[str, str, Fate]]:
        """Every setting that was read, so that a misreading can be seen."""
        fates = zip(self.delivery.fields, self.delivery.fates, strict=True)
        return [(field.name, safe(field.value), fate) for field, fate in fates]

    def origin(self, name: str) -> str:
        """Where the value in force comes from."""
        return "given" if name in self.given else "default"

    def repaired(self) -> tuple[str, Route] | None:
        """The settings with every misnamed or misplaced one put right, on a route that has them."""
        settings = self.delivery.rescued | self.given
        knobs = [each.knob for each in self.engine.settings if each.name in settings]
        requests_first = sorted(self.routes, key=lambda route: route.misplaced != "ignored")
        able = [r for r in (self.route, *requests_first) if all(map(r.surely_carries, knobs))]
        if not (able and self.delivery.rescued) or self.guess.is_foreign:
            return None
        return snippet(able[0], settings), able[0]

    def cost(self, logit: float, uses: int) -> str:
        """What the token penalties take from a token that the model has written so many times."""
        stages = tuple(
            stage for stage in self.recipe.sampler().stages if stage.rule.name in REAL_PENALTIES
        )
        edited = Sampler(stages).edit(np.array([logit]), np.zeros(uses, dtype=np.intp), 0)
        cut = logit - float(edited[0])
        if not (cut and self.recipe["temperature"]):
            return f"{cut:z.2f}"
        shift = abs(cut) / self.recipe["temperature"]
        return f"{cut:.2f} (odds {'÷' if cut > 0 else '×'} {factor(math.exp(min(shift, 20)))})"

    def costs(self) -> list[list[str]]:
        """The repetition penalty depends on the logit, so two examples stand for real ones."""
        logits = (10.0, -2.0) if self.recipe["repetition"] != 1 else (0.0,)
        return [
            [
                f"logit {logit:g}" if logit else "any logit",
                *(self.cost(logit, n) for n in (1, 5, 20)),
            ]
            for logit in logits
        ]
