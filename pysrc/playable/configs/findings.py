"""What is worth saying about a set of legal settings."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from playable.engine.recipe import FILTERS, REAL_PENALTIES, Recipe
from playable.engine.settings import Profile
from playable.models.experiments import link_to

Level = Literal["error", "warning", "note"]


class Finding(NamedTuple):
    level: Level
    field: str
    problem: str
    fix: str
    page: str  # the link that shows the effect

    @property
    def message(self) -> str:
        return f"{self.problem} {self.fix}"


class Review(NamedTuple):
    engine: Profile
    given: dict[str, Any]
    unknown: set[str]  # given, but as something that only running the code would tell
    recipe: Recipe
    wants_json: bool

    def name(self, knob: str) -> str:
        setting = self.engine.setting_for(knob)
        return setting.name if setting else ""

    def says(self, level: Level, knob: str, problem: str, fix: str, page: str) -> Finding:
        return Finding(level, self.name(knob), problem, fix, page)

    def changed(self, knob: str) -> bool:
        """Whether it was given, as something that is neither the default nor off."""
        setting = self.engine.setting_for(knob)
        if not setting or self.given.get(setting.name, setting.default) == setting.default:
            return False
        return bool(getattr(self.recipe, knob) != getattr(Recipe, knob))


def wrong_scale(review: Review) -> Iterator[Finding]:
    """The repetition penalty is off at 1 and the other two at 0, so their numbers do not swap."""
    page, r = "three-penalties.html", review.recipe.repetition
    if r < 1:
        problem = f"{r:g} rewards repeats. Off is 1 here. Only other penalties are off at 0."
        yield review.says(
            "warning", "repetition", problem, "Use 1 for off, or a little more to penalise.", page
        )
    for knob in ("frequency", "presence"):
        value = getattr(review.recipe, knob)
        if value < 0:
            yield review.says(
                "warning", knob, f"{value:g} rewards repeats.", "Use 0 for off, or more.", page
            )
        elif value >= 1:
            factor = f"{math.exp(value):.1f}" if value < 9 else "thousands"
            how = "for every use" if knob == "frequency" else "once"
            other = "off" if value == 1 else "mild" if value <= 1.3 else "strong"
            problem = (
                f"As a repetition penalty, {value:g} would be {other}. As the {knob} penalty "
                f"that it is, it divides a used token’s odds by {factor}, {how}, "
                "before temperature. Off is 0."
            )
            yield review.says(
                "warning", knob, problem, "If you meant a light touch, go much nearer to 0.", page
            )


def switched_off(review: Review) -> Iterator[Finding]:
    recipe, page = review.recipe, "pipeline.html#window=0"
    on = any(review.changed(knob) for knob in REAL_PENALTIES)
    for knob, active in (("window", on), ("dry_window", recipe.dry)):
        if getattr(recipe, knob) == 0:
            problem = "A window of 0 turns the penalty off. It does not mean everything."
            yield review.says(
                "warning" if active else "note", knob, problem, "Give it a number of tokens.", page
            )
        elif review.given.get(review.name(knob)) == -1 and review.engine.name == "llama.cpp":
            problem = "−1 means the whole context in this build, but newer builds reject it."
            yield review.says("note", knob, problem, "Give your context size instead.", page)
    if on and recipe.window:
        problem = (
            f"The penalty sees only the last {recipe.window} tokens, and can miss a longer loop."
        )
        yield review.says(
            "note", "window", problem, "Raise it if long passages repeat.", "pipeline.html#window=8"
        )
    for knob in ("dry_base", "dry_allowed", "dry_window"):
        if review.changed(knob) and not recipe.dry:
            yield review.says(
                "warning",
                knob,
                "DRY is off, so this does nothing.",
                "Set dry_multiplier above 0.",
                "phrases.html",
            )
    if review.given.get("dry_base", 1) < 1:
        yield review.says(
            "warning",
            "dry_base",
            "Below 1, the server uses its default instead.",
            "Use 1 or more.",
            "phrases.html",
        )
    if recipe.dry < 0:
        yield review.says(
            "warning",
            "dry",
            f"{recipe.dry:g} rewards repeats.",
            "Use 0 for off, or more.",
            "phrases.html",
        )
    for knob in (*REAL_PENALTIES, "dry", "temperature", *FILTERS):
        if review.changed(knob) and knob not in recipe.order:
            problem = "Its stage is missing from samplers, so it does nothing."
            yield review.says(
                "warning", knob, problem, "Add the stage to that list.", "pipeline.html"
            )


def idle_when_greedy(review: Review) -> Iterator[Finding]:
    if "do_sample" in review.unknown:
        return
    if review.name("sample") and not review.given.get("do_sample"):
        cause, why, fix = "sample", "Without do_sample", "Set do_sample to true"
    elif review.recipe.temperature == 0:
        cause, why, fix = "temperature", "At temperature 0", "Raise the temperature"
    elif review.recipe.top_k == 1:
        cause, why, fix = "top_k", "With top_k at 1", "Raise top_k"
    else:
        return
    problem = f"{why}, decoding is greedy, so this does nothing."
    for knob in ("temperature", *FILTERS):
        if knob != cause and review.changed(knob):
            yield review.says(
                "warning", knob, problem, f"{fix}, or leave this out.", "pipeline.html"
            )


def dangers(review: Review) -> Iterator[Finding]:
    recipe, page = review.recipe, "lists-and-code.html#penalty=1.6&format=json"
    fix = "If you need those, turn it off, or test it on your own model."
    for knob in (*REAL_PENALTIES, "dry"):
        if recipe.bites(knob) and getattr(recipe, knob) > getattr(Recipe, knob):
            problem = "Code, JSON and numbers need their repeats, and this makes them pay."
            harsh = knob == "repetition" and recipe.repetition > 1.5
            problem += " Users commonly report damage above 1.5." * harsh
            problem += " This request asks for such output." * review.wants_json
            shown = link_to("JSON") if knob == "repetition" else page
            yield review.says(
                "warning" if harsh or review.wants_json else "note", knob, problem, fix, shown
            )
    if recipe.ngram:
        problem = (
            f"No {recipe.ngram} tokens in a row may come twice, even from the prompt. "
            "That breaks code, JSON, names and numbers."
        )
        yield review.says(
            "warning" if recipe.ngram <= 3 else "note",
            "ngram",
            problem,
            fix,
            "phrases.html#text=list&ngram=2",
        )
    if (
        recipe.bites("repetition")
        and recipe.repetition > 1
        and "repetition" not in recipe.promptless
    ):
        problem = "The prompt counts too, so its names and a chat template’s end token also pay."
        yield review.says(
            "note", "repetition", problem, "Lower it if replies run on.", link_to("Running on")
        )


def review_settings(review: Review) -> list[Finding]:
    checks = wrong_scale, switched_off, idle_when_greedy, dangers
    return [finding for check in checks for finding in check(review)]
