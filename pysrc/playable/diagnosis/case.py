"""All that is known about one complaint. Any of it may be missing."""

from functools import cached_property
from typing import Any, NamedTuple

from playable.configs.checker import Report
from playable.configs.fields import Unreadable
from playable.configs.findings import Finding, Id, Topic
from playable.configs.names import meant_as
from playable.configs.routes import routes_to
from playable.configs.snippets import snippet
from playable.engine.recipe import Recipe
from playable.engine.rules import KNOBS, PENALTIES, REAL_PENALTIES, RULES
from playable.engine.settings import Profile
from playable.symptoms import Kind, Symptom
from playable.wording import listed

AGAINST_REPEATS = (*PENALTIES, "window", "dry_window", "order")
ASIDE = {"sample", "window", "dry_window"}  # a route that lacks one of these does not need it
LEADS_TO: dict[Id, Kind] = {
    "not-applied": "loop",
    "bare-template": "past-the-end",
    "bad-stop": "past-the-end",
    "ignore-eos": "past-the-end",
    "too-strong": "word-salad",
    "long-frequency": "word-salad",
    "formats": "broken-json",
}


class Remedy(NamedTuple):
    what: str
    price: str
    topic: Topic
    code: str = ""
    route: str = ""  # where the code goes


class Case:
    def __init__(
        self,
        reply: str = "",
        symptom: Symptom | None = None,
        config: str | None = None,
        chosen: Profile | None = None,
        kind: Kind | None = None,
    ) -> None:
        self.report, self.doubt = None, ""
        try:
            if config is not None:
                self.report = Report(config, chosen)
                self.doubt = self.report.doubt
        except Unreadable as refusal:
            if not symptom:
                raise
            self.doubt = f"The config is left out. {refusal}"
        report = self.report
        self.findings = report.findings if report else []
        self.faults = [each for each in self.findings if each.level != "note"]
        expected = (LEADS_TO[each.id] for each in self.faults if each.id in LEADS_TO)
        self.reply, self.symptom = reply, symptom or Symptom(kind or next(expected, "loop"), "", [])
        # No line of code is offered for an engine that was only weakly guessed.
        self.engine = chosen or (report.engine if report and not report.doubt else None)
        self.routes = (report.routes if report else routes_to(self.engine)) if self.engine else []
        self.limit = report.longest_reply if report else None
        self.is_thinking = self.symptom.is_thinking or bool(report and report.thinks)

    @cached_property
    def recipe(self) -> Recipe:
        """With the engine in doubt there are no defaults, so only what is written counts."""
        if not (report := self.report) or not report.doubt:
            return report.recipe if report else Recipe()
        numbers = (each for each in report.delivery.fields if type(each.value) in (int, float))
        written = {meant_as(each.name) or "": each.value for each in numbers}
        return Recipe(**{knob: value for knob, value in written.items() if knob in RULES})

    @property
    def unsettled(self) -> set[str]:
        """The knobs that no cause may rest on."""
        return self.report.unknown if self.report else set()

    @property
    def penalties(self) -> list[str]:
        """Those that are set, though some may be unsettled."""
        return [name for name in PENALTIES if self.recipe.bites(name)]

    def fault(self, id: Id, *knobs: str) -> Finding | None:
        found = (each for each in self.faults if each.id == id)
        return next((each for each in found if not knobs or meant_as(each.field) in knobs), None)

    @property
    def window_is_short(self) -> bool:
        uses_window = any(name in REAL_PENALTIES for name in self.penalties)
        return uses_window and bool(0 < self.recipe["window"] < self.symptom.lap_tokens)

    @property
    def lap(self) -> str:
        if not (tokens := self.symptom.lap_tokens):
            return ""
        size = f"A lap is about {tokens:,} tokens" if tokens > 1 else "A lap is about one token"
        window = self.recipe["window"]
        return f"{size}, and your window sees {window}." if window > 0 else f"{size}."

    def may_have(self, knob: str) -> bool:
        """Of an engine with no profile, we know only the penalties that its config names."""
        if not self.report or knob not in PENALTIES:
            return True
        is_foreign = self.report.guess.is_foreign
        return knob in self.unsettled if is_foreign else bool(self.report.engine.setting_for(knob))

    def setting(self, what: str, price: str, topic: Topic, **knobs: Any) -> Remedy | None:
        """A change of knobs on the first route that can carry them, if it changes anything."""
        needed = knobs.keys() - ASIDE or knobs.keys()
        if self.report and all(self.recipe[knob] == knobs[knob] for knob in needed):
            return None
        if not self.engine:
            return Remedy(what, price, topic) if all(map(self.may_have, knobs)) else None
        if not (able := [each for each in self.routes if all(map(each.surely_carries, needed))]):
            return None
        given, route = self.report.given if self.report else {}, able[0]
        faulty = {each.field for each in self.faults if each.id != "greedy"}
        if (RULES.keys() & knobs) - set(self.recipe["order"]):
            faulty.add("samplers")
        values, left_out = {}, []
        for each in self.engine.settings:
            is_kept = each.name in given and each.name not in faulty
            if route.setting_for(each.knob) and (each.knob in knobs or is_kept):
                values[each.name] = knobs.get(each.knob, given.get(each.name))
            elif each.name in given:
                left_out.append(each.name)
        if left_out:
            price += f" These lines leave out your {listed(left_out)}."
        if self.engine.name == "openai" and not (self.report and self.report.pasted.model):
            price += " OpenAI’s reasoning models may refuse it."
        return Remedy(what, price, topic, snippet(route, values), route.title)

    def switching_off(self, knobs: list[str], price: str, topic: Topic) -> Remedy | None:
        """With no config, any penalty that the engine has may be on."""
        if self.report:
            what = f"Switch {nouns(knobs)} off." if knobs else ""
        else:
            what = "If a penalty is on, switch it off."
            knobs = [each for each in knobs if not self.engine or self.engine.setting_for(each)]
        off = {name: KNOBS[name].default for name in knobs}
        return self.setting(what, price, topic, **off) if knobs else None


def nouns(knobs: list[str]) -> str:
    return listed([KNOBS[name].noun for name in knobs])
