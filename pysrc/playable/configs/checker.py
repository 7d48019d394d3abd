"""A config against one engine: which fields reach it, and what it then does."""

import math
import re
from difflib import get_close_matches
from typing import Any

import numpy as np

from playable.configs.commands import FLAG
from playable.configs.fields import UNKNOWN, Field
from playable.configs.findings import TOKEN_RULES, Finding, Level, Review, review_settings
from playable.configs.parsing import read_fields
from playable.engine.profiles import OPENAI, PROFILES
from playable.engine.sampler import Sampler
from playable.engine.settings import Profile, Setting
from playable.errors import BadInput

PAGE = "three-penalties.html"
# Every name that some engine or front end has for a knob.
KNOB_OF = {each.name: each.knob for profile in PROFILES.values() for each in profile.settings}
KNOB_OF |= dict.fromkeys(("rep_pen", "rep_penalty", "token_repetition_penalty"), "repetition")
KNOB_OF |= dict.fromkeys(
    ("repetition_penalty_range", "repetition_context_size", "rep_pen_range"), "window"
)
KNOB_OF |= {"temp": "temperature", "freq_penalty": "frequency"}
NOT_MODELLED = re.compile(
    "mirostat|typical|xtc_|dynatemp|tfs|top_n_?sigma|top_a$|logit_bias|length_penalty|penalty_alpha"
    "|diversity_penalty|encoder_|repetition_detection|penalize_n|num_beam_groups"
)
OTHER_SETTINGS = {"stop", "template", "top_n", "sampler", "sample", "samples", "repeat", "tmp"}
STRUCTURED = {
    "response_format",
    "json_schema",
    "grammar",
    "guided_json",
    "structured_outputs",
    "format",
}
CONTAINERS = {"ollama": ("options", "/api/"), "sglang": ("sampling_params", "/generate")}
LONGEST_BREAKER = 8  # characters; anything longer could be a secret, and is never repeated


def meant_as(name: str) -> str | None:
    """The knob that a name is for, allowing for another spelling or a slip of the finger."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|[- ]", "_", name).lower()
    if len(plain) > 30 or plain in OTHER_SETTINGS or NOT_MODELLED.match(plain):
        return None
    close = get_close_matches(plain, [n for n in KNOB_OF if n[0] == plain[:1]], n=1, cutoff=0.85)
    return KNOB_OF[close[0]] if close else None


class Report:
    def __init__(self, text: str, engine: Profile) -> None:
        self.text, self.engine = text, engine
        self.fields = read_fields(text)
        self.given: dict[str, Any] = {}
        self.rejected: dict[str, Any] = {}  # numbers that were given but are not legal
        self.findings: list[Finding] = []
        self.names = {field.name for field in self.fields}
        own = {setting.name: setting for setting in engine.settings}
        for field in self.fields:
            if field.name in own and field.value is not None:
                self.take(field, own[field.name])
        for name in sorted(self.names - own.keys())[:2000]:
            self.note_stranger(name)
        if self.given.get("do_sample") and self.given.get("temperature") == 0:
            self.rejected["temperature"] = self.given.pop("temperature")
            self.say(
                "error",
                "temperature",
                "transformers rejects 0 when sampling.",
                "Set do_sample to false.",
            )
        self.recipe = engine.recipe(self.given)
        self.findings += review_settings(Review(engine, self.given, self.recipe, self.wants_json()))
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
        if self.is_misplaced(field):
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

    def is_misplaced(self, field: Field) -> bool:
        """Whether a field with the right name is somewhere that the engine does not look."""
        name, engine = field.name, self.engine.name
        container, endpoint = CONTAINERS.get(engine, ("", ""))
        signs = {container, "prompt", "text", *(["model"] if name.startswith("repeat") else [])}
        is_native = endpoint in self.text or bool(signs & self.names)
        if container and field.inside == "" and is_native and "/v1/" not in self.text:
            problem = f"{engine}’s own API reads settings only inside {container}."
            self.say("warning", name, problem, f"Move it into {container}.")
        elif (
            engine == "openai"
            and "penalty" in name
            and re.search(r"/responses\b|responses\.create", self.text)
        ):
            self.say(
                "error",
                name,
                "The Responses endpoint has no penalties.",
                "Use Chat Completions, or leave it out.",
            )
        elif (
            field.inside == "create"
            and "completions.create" in self.text
            and not OPENAI.setting_for(KNOB_OF[name])
        ):
            self.say(
                "error",
                name,
                "OpenAI’s Python client has no such argument.",
                "Pass it inside extra_body.",
            )
        else:
            return False
        return True

    def note_stranger(self, name: str) -> None:
        engine = self.engine.name
        if NOT_MODELLED.match(name) and re.fullmatch("[a-z_]{1,32}", name):
            self.say(
                "note",
                name,
                "This checker does not model it.",
                f"Look it up in {engine}’s manual.",
                "pipeline.html",
            )
        elif knob := meant_as(name):
            is_flag = any(field.name == name and field.inside == FLAG for field in self.fields)
            rejects = engine in ("transformers", "openai") or is_flag
            fate = (
                "rejects it"
                if rejects
                else "drops it silently"
                if engine == "llama.cpp"
                else "will not apply it"
            )
            theirs = [each.name for each in self.engine.settings if each.knob in TOKEN_RULES]
            if own := self.engine.setting_for(knob):
                fix = f"Call it {own.name}."
            elif knob in TOKEN_RULES:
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
        stages = tuple(stage for stage in self.recipe.sampler().stages if stage.name in TOKEN_RULES)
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
