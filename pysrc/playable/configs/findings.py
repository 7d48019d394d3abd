"""What is worth saying about the settings that are in force."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from playable.engine.recipe import Recipe
from playable.engine.rules import FILTERS, KNOBS, REAL_PENALTIES
from playable.engine.settings import Profile

Level = Literal["error", "warning", "note"]
Topic = str  # what a page can show about a finding: a key of lessons/check/evidence.py
Id = Literal[
    "not-applied", "not-checked", "twice", "several", "nothing-set", "caveat", "idle",
    "greedy", "no-window", "short-window", "rewards", "too-strong", "long-frequency",
    "dry-prompt", "prompt-counts", "formats", "ban", "bare-template", "bad-stop", "ignore-eos",
]  # fmt: skip

SHORT_REPLY = 256  # tokens; a reply this short has little room to loop in
LONG_REPLY = 2000  # tokens, taken as the length when no limit is given
SENTENCE = 20  # tokens from one full stop to the next, roughly
RUINOUS = 20  # a cut in a logit that no token is likely to survive


class Finding(NamedTuple):
    id: Id
    level: Level
    field: str
    problem: str
    fix: str
    topic: Topic


class Review(NamedTuple):
    engine: Profile
    given: dict[str, Any]
    unknown: set[str]  # knobs whose value the paste does not settle
    recipe: Recipe
    wants_json: bool
    longest_reply: int | None
    is_worded: bool  # do_sample may be set out of sight, since this is no whole call

    def name(self, knob: str) -> str:
        setting = self.engine.setting_for(knob)
        return setting.name if setting else ""

    def says(
        self, id: Id, level: Level, knob: str, problem: str, fix: str, topic: Topic
    ) -> Finding:
        return Finding(id, level, self.name(knob), problem, fix, topic)

    def changed(self, knob: str) -> bool:
        """Whether it was given, as something that is neither the default nor off."""
        if not (setting := self.engine.setting_for(knob)):
            return False
        value = self.given.get(setting.name, setting.default)
        return bool(value != setting.default and self.recipe[knob] != KNOBS[knob].default)

    def penalises(self, knob: str) -> bool:
        return self.recipe.bites(knob) and self.recipe[knob] > KNOBS[knob].default


def rewards(review: Review) -> Iterator[Finding]:
    for knob in (*REAL_PENALTIES, "dry"):
        value, off = review.recipe[knob], KNOBS[knob].default
        if value < off:
            problem = f"{value:g} rewards repeats."
            if off:
                problem += " Off is 1 here. Only other penalties are off at 0."
            fix = f"Use {off:g} for off, or a little more to penalise."
            topic: Topic = "phrases" if knob == "dry" else "formulas"
            yield review.says("rewards", "warning", knob, problem, fix, topic)


def wrong_scale(review: Review) -> Iterator[Finding]:
    """The repetition penalty is off at 1 and the other two at 0, so their numbers do not swap."""
    for knob, how in (("frequency", "for every use"), ("presence", "once")):
        if (value := review.recipe[knob]) < 1:
            continue
        factor = f"{math.exp(value):.1f}" if value < 9 else "thousands"
        effect = f"divides a used token’s odds by {factor}, {how}, before temperature"
        is_meant = value > 1.3 or review.name("repetition") in review.given
        if knob == "presence" and is_meant and value <= 2:
            problem = f"This {effect}. Some makers advise as much against loops."
            fix = "Lower it if the wording turns strange."
            yield review.says("caveat", "note", knob, problem, fix, "formulas")
        else:
            other = "off" if value == 1 else "mild" if value <= 1.3 else "strong"
            problem = (
                f"As a repetition penalty, {value:g} would be {other}. As the {knob} penalty "
                f"that it is, it {effect}. Off is 0."
            )
            fix = "If you meant a light touch, go much nearer to 0."
            yield review.says("too-strong", "warning", knob, problem, fix, "formulas")


def windows(review: Review) -> Iterator[Finding]:
    recipe = review.recipe
    on = any(review.changed(knob) for knob in REAL_PENALTIES)
    for knob, active in (("window", on), ("dry_window", recipe["dry"])):
        if recipe[knob] == 0:
            problem = "A window of 0 turns the penalty off. It does not mean everything."
            level: Level = "warning" if active else "note"
            fix = "Give it a number of tokens."
            yield review.says("no-window", level, knob, problem, fix, "no-window")
    if on and (size := recipe["window"]) > 0:
        problem = f"The penalty sees only the last {size} tokens, and can miss a longer loop."
        fix = "Raise it if long passages repeat."
        yield review.says("short-window", "note", "window", problem, fix, "short-window")


def dry(review: Review) -> Iterator[Finding]:
    for knob in ("dry_base", "dry_allowed", "dry_window"):
        if review.changed(knob) and not review.recipe["dry"]:
            problem, fix = "DRY is off, so this does nothing.", "Set dry_multiplier above 0."
            level: Level = "note" if knob == "dry_window" else "warning"  # logs print it anyway
            yield review.says("idle", level, knob, problem, fix, "phrases")
    if review.given.get("dry_base", 1) < 1:
        problem = "Below 1, the server uses its default instead."
        yield review.says("idle", "warning", "dry_base", problem, "Use 1 or more.", "phrases")
    if review.penalises("dry"):
        problem = (
            "DRY counts the prompt, even at temperature 0, so a name, an address or a path "
            "that is copied from it can come out changed."
        )
        fix = "If the reply must quote, raise dry_allowed_length or turn DRY off."
        yield review.says("dry-prompt", "note", "dry", problem, fix, "phrases")


def greedy(review: Review) -> Iterator[Finding]:
    recipe = review.recipe
    if "sample" in review.unknown:
        for knob in filter(review.changed, ("temperature", *FILTERS)):
            problem = "It does nothing unless sampling is on, which the model’s own config can do."
            fix = "Set do_sample to true, or print model.generation_config to check."
            level: Level = "note" if review.is_worded else "warning"
            yield review.says("not-checked", level, knob, problem, fix, "stages")
        return
    if recipe.sampler().rolls and recipe["temperature"] == 0:
        return  # XTC still rolls its dice, among what the filters leave
    if review.name("sample") and recipe["temperature"] == 0:
        cause, why, fix = "sample", "Without do_sample", "Set do_sample to true"
    elif recipe["temperature"] == 0:
        cause, why, fix = "temperature", "At temperature 0", "Raise the temperature"
    elif recipe["top_k"] == 1:
        cause, why, fix = "top_k", "With top_k at 1", "Raise top_k"
    else:
        return
    problem = f"{why}, decoding is greedy, so this does nothing."
    for knob in ("temperature", *FILTERS):
        if knob != cause and review.changed(knob):
            either = f"{fix}, or leave this out."
            yield review.says("idle", "warning", knob, problem, either, "stages")
    penalties = (*REAL_PENALTIES, "dry", "ngram")
    if recipe["beams"] == 1 and not any(
        review.penalises(k) or k in review.unknown for k in penalties
    ):
        is_brief = review.wants_json or (review.longest_reply or LONG_REPLY) <= SHORT_REPLY
        level = "warning" if review.name(cause) in review.given and not is_brief else "note"
        problem = f"{why}, decoding is greedy, and with no penalty nothing pushes it out of a loop."
        fix = f"{fix}, as the model’s card advises, or try a light penalty."
        yield review.says("greedy", level, cause, problem, fix, "loop")


def long_frequency(review: Review) -> Iterator[Finding]:
    length, window = review.longest_reply or LONG_REPLY, review.recipe["window"]
    uses = (length if window < 0 else min(length, window)) // SENTENCE
    if review.penalises("frequency") and (cut := review.recipe["frequency"] * uses) >= RUINOUS:
        problem = (
            f"It grows with every use. In a reply of {length:,} tokens, a full stop used {uses} "
            f"times loses {cut:,.0f} from its logit, so long prose can turn into a list of words."
        )
        fix = "Lower it, or try a presence penalty, which does not grow."
        level: Level = "warning" if review.longest_reply else "note"
        yield review.says("long-frequency", level, "frequency", problem, fix, "formulas")


def dangers(review: Review) -> Iterator[Finding]:
    recipe = review.recipe
    for knob in filter(review.penalises, (*REAL_PENALTIES, "dry") if review.wants_json else ()):
        problem = "This request asks for structured output, which needs its repeats."
        fix = "Turn the penalty off for it, or test it on your own model."
        topic: Topic = "json" if knob == "repetition" else "formats"
        yield review.says("formats", "warning", knob, problem, fix, topic)
    if size := recipe["ngram"]:
        problem = (
            f"No {size} tokens in a row may come twice, even from the prompt. "
            "That breaks code, JSON, names and numbers."
        )
        fix = "If you need those, turn it off, or test it on your own model."
        yield review.says("ban", "warning" if size <= 3 else "note", "ngram", problem, fix, "ban")
    if review.penalises("repetition") and recipe["repetition"] > 1.5:
        problem = "Users commonly report damage above 1.5, since even small words have to pay."
        fix = "Try a number much nearer to 1."
        yield review.says("too-strong", "warning", "repetition", problem, fix, "json")
    if review.penalises("repetition") and "repetition" not in recipe["promptless"]:
        problem = "The prompt counts too, so its names and a chat template’s end token also pay."
        fix = "Lower it if replies run on."
        yield review.says("prompt-counts", "note", "repetition", problem, fix, "run-on")


def old_default(review: Review) -> Iterator[Finding]:
    if review.engine.name == "ollama" and "repeat_penalty" not in review.given:
        problem = (
            "Left out, it depends on the model’s Modelfile, and was 1.1 before Ollama 0.32.10."
        )
        fix = "To check, run ollama show --parameters and ollama --version."
        yield review.says("caveat", "note", "repetition", problem, fix, "routes")


def review_settings(review: Review) -> list[Finding]:
    checks = rewards, wrong_scale, windows, dry, greedy, long_frequency, dangers, old_default
    return [finding for check in checks for finding in check(review)]
