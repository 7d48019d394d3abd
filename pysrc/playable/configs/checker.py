"""A config against one engine: which fields reach it, and what it then does."""

import math
import re
from typing import Any

import numpy as np

from playable.configs.commands import FLAG
from playable.configs.fields import UNKNOWN, Field
from playable.configs.findings import Finding, Level, Review, review_settings
from playable.configs.names import NOT_MODELLED, meant_as
from playable.configs.parsing import read_fields
from playable.configs.placement import misplacement
from playable.configs.snippets import snippet
from playable.engine.recipe import REAL_PENALTIES
from playable.engine.sampler import Sampler
from playable.engine.settings import Profile, Setting
from playable.errors import BadInput

PAGE = "three-penalties.html"
STRUCTURED = {
    "response_format",
    "json_schema",
    "grammar",
    "guided_json",
    "structured_outputs",
    "format",
}
MOST_FIELDS = 2000  # that are looked at closely, of each kind
LONGEST_BREAKER = 8  # characters; anything longer could be a secret, and is never repeated


class Report:
    def __init__(self, text: str, engine: Profile) -> None:
        self.text, self.engine = text, engine
        self.fields = read_fields(text)
        self.given: dict[str, Any] = {}
        self.rejected: dict[str, Any] = {}  # numbers that were given but are not legal
        self.rescued: dict[str, Any] = {}  # legal values that never reach the engine
        self.findings: list[Finding] = []
        self.names = {field.name for field in self.fields}
        own = {setting.name: setting for setting in engine.settings}
        for field in [each for each in self.fields if each.name in own][:MOST_FIELDS]:
            if field.value is not None:
                self.take(field, own[field.name])
        strangers = {field.name: field for field in self.fields if field.name not in own}
        for field in list(strangers.values())[:MOST_FIELDS]:
            self.note_stranger(field)
        if self.given.get("do_sample") and self.given.get("temperature") == 0:
            self.rejected["temperature"] = self.given.pop("temperature")
            self.say(
                "error",
                "temperature",
                "transformers rejects 0 when sampling.",
                "Set do_sample to false.",
            )
        self.recipe = engine.recipe(self.given)
        unknown = {field.name for field in self.fields if field.value is UNKNOWN}
        review = Review(engine, self.given, unknown, self.recipe, self.wants_json())
        self.findings += review_settings(review)
        if not self.given and not self.findings:
            fix = "If the text has one, paste only the part that sets it."
            self.say("note", "", "No sampling setting was found, so the defaults apply.", fix)
        order = ["error", "warning", "note"]
        self.findings = sorted(
            dict.fromkeys(self.findings), key=lambda each: order.index(each.level)
        )

    @property
    def effective(self) -> dict[str, Any]:
        return self.engine.effective(self.given) | self.rejected

    def origin(self, name: str) -> str:
        return "rejected" if name in self.rejected else "given" if name in self.given else "default"

    def say(self, level: Level, field: str, problem: str, fix: str, page: str = PAGE) -> None:
        self.findings.append(Finding(level, field, problem, fix, page))

    def wants_json(self) -> bool:
        asked = (field.value for field in self.fields if field.name in STRUCTURED)
        return any(
            value and not re.fullmatch(r"\W*(type\W*)?text\W*", str(value)) for value in asked
        )

    def take(self, field: Field, setting: Setting) -> None:
        name, value, engine = field.name, field.value, self.engine.name
        if value is UNKNOWN:
            problem = "Its value is worked out when the code runs, so the default is shown."
            return self.say("note", name, problem, "Write the number in its place to check it.")
        if finding := misplacement(engine, field, self.names, self.text):
            self.findings.append(finding)
            self.rescue(setting, value)
            return None
        try:
            checked = self.engine.check(name, value)
            if setting.knob == "breakers":
                if not all(isinstance(each, str) for each in checked):
                    raise BadInput(f"In {engine}, {name} must be a list of strings.")
                checked = tuple(each if len(each) <= LONGEST_BREAKER else "…" for each in checked)
        except BadInput as error:
            if type(value) in (int, float) and abs(value) < 1e9:
                self.rejected[name] = value
            return self.say("error", name, str(error), self.fix_for(setting, value))
        if (
            engine == "transformers"
            and name == "repetition_penalty"
            and type(value) is int
            and value != 1
        ):
            self.say(
                "error", name, "transformers rejects a whole number here.", f"Write {checked}."
            )
        if self.given.get(name, checked) != checked:
            self.say(
                "warning", name, "It is given twice. The last value is shown.", "Keep only one."
            )
        self.given[name] = checked
        self.rejected.pop(name, None)
        return None

    def fix_for(self, setting: Setting, value: Any) -> str:
        if isinstance(value, str) and not isinstance(setting.default, tuple):
            return "Write it without quotes, and with a point for decimals."
        if setting.knob == "repetition":
            return "This rule is off at 1."
        return (
            "Use -1 for off."
            if setting.name == "top_k" and setting.never_zero
            else "Change it, or leave it out."
        )

    def rescue(self, setting: Setting, value: Any) -> None:
        if setting.accepts(value) and not isinstance(setting.default, tuple):
            self.rescued[setting.name] = type(setting.default)(value)

    def repaired(self) -> str | None:
        """The settings with every misnamed or misplaced one put right, if there are any."""
        return snippet(self.engine, self.rescued | self.given) if self.rescued else None

    def note_stranger(self, field: Field) -> None:
        name, engine = field.name, self.engine.name
        if NOT_MODELLED.match(name) and re.fullmatch("[a-z_]{1,32}", name):
            self.say(
                "note",
                name,
                "This checker does not model it.",
                f"Look it up in {engine}’s manual.",
                "pipeline.html",
            )
        elif knob := meant_as(name):
            rejects = engine in ("transformers", "openai") or field.inside == FLAG
            fate = (
                "rejects it"
                if rejects
                else "drops it silently"
                if engine == "llama.cpp"
                else "will not apply it"
            )
            theirs = [each.name for each in self.engine.settings if each.knob in REAL_PENALTIES]
            if own := self.engine.setting_for(knob):
                fix = f"Call it {own.name}."
                self.rescue(own, field.value)
            elif knob in REAL_PENALTIES:
                fix = f"It has {' and '.join(theirs)}. That is another formula: pick a new number."
            else:
                fix = "Leave it out."
            self.say(
                "error" if rejects else "warning",
                name,
                f"{engine} has no such setting, and {fate}.",
                fix,
            )

    def cost(self, logit: float, uses: int) -> str:
        """What the token penalties take from a token that the model has written so many times."""
        stages = tuple(
            stage for stage in self.recipe.sampler().stages if stage.name in REAL_PENALTIES
        )
        edited = Sampler(stages).edit(np.array([logit]), np.zeros(uses, dtype=np.intp), 0)
        cut = logit - float(edited[0])
        if not (cut and self.recipe.temperature):
            return f"{cut:z.2f}"
        shift = abs(cut) / self.recipe.temperature
        factor = (
            f"{math.exp(shift):,.{1 if shift < 4 else 0}f}" if shift < 13.8 else "over a million"
        )
        return f"{cut:.2f} (odds {'÷' if cut > 0 else '×'} {factor})"

    def costs(self) -> list[list[str]]:
        """The repetition penalty depends on the logit, so two examples stand for real ones."""
        logits = (10.0, -2.0) if self.recipe.repetition != 1 else (0.0,)
        return [
            [
                f"logit {logit:g}" if logit else "any logit",
                *(self.cost(logit, n) for n in (1, 5, 20)),
            ]
            for logit in logits
        ]
