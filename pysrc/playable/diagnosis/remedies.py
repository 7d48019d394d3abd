"""Things to try for each symptom, best first. One that does not fit comes out as None."""

import json
from collections.abc import Callable, Iterator

from playable.configs.findings import SHORT_REPLY
from playable.configs.names import meant_as
from playable.configs.snippets import WIDE_WINDOW
from playable.diagnosis.case import AGAINST_REPEATS, Case, Remedy
from playable.diagnosis.causes import (
    HOT,
    culprits,
    is_at_limit,
    is_blank,
    is_greedy,
    unsettled_penalties,
)
from playable.engine.rules import KNOBS, REAL_PENALTIES
from playable.symptoms import Kind

Remedies = Iterator[Remedy | None]
Lines = dict[str, tuple[str, str]]  # for each engine, or for "any": some code, and where it goes

COOL, SHORTEST_WINDOW = 0.5, 256
LIMIT = Remedy("Limit the reply’s length, and ask again when it is cut.", "Time.", "feedback")
CHAT = "a request to /v1/chat/completions"
TEMPLATES: Lines = {
    "any": ('"messages": [{"role": "user", "content": "Your question"}]', CHAT),
    "transformers": (
        "inputs = tokenizer.apply_chat_template(\n"
        '    messages, add_generation_prompt=True, return_dict=True, return_tensors="pt"\n)',
        "Python",
    ),
    "ollama": ("ollama show your-model --template", "a terminal, to compare with the model’s card"),
}
STOPS: Lines = {
    "any": ('"stop": [{}]', CHAT),
    "transformers": ("model.generate(**inputs, tokenizer=tokenizer, stop_strings=[{}])", "Python"),
    "ollama": (
        "PARAMETER stop {}",
        "a Modelfile, with the model’s own stop lines, which it replaces",
    ),
}
# A special token is stripped from the text, so no stop string matches it.
STOP_IDS: Lines = {
    "vllm": ("SamplingParams(stop_token_ids=[tokenizer.convert_tokens_to_ids({})])", "Python"),
    "transformers": (
        "model.generate(**inputs, eos_token_id=tokenizer.convert_tokens_to_ids({}))",
        "Python",
    ),
    "ollama": STOPS["ollama"],
}
THINKING_LIMITS: Lines = {
    "llama.cpp": ("llama-server -m your-model.gguf --reasoning-budget 2048", "a terminal"),
    "vllm": ('"thinking_token_budget": 2048', f"{CHAT}, on a server with a reasoning config"),
    "ollama": ('"think": false', "a request to /api/chat, which can only switch it off"),
    "openai": ('"reasoning_effort": "low"', CHAT),
}


def lines(case: Case, table: Lines) -> tuple[str, str]:
    return table.get(case.engine.name, table.get("any", ("", ""))) if case.engine else ("", "")


def repair(case: Case) -> Remedy | None:
    if not (lost := case.fault("not-applied", *AGAINST_REPEATS)):
        return None
    price = "The penalty then acts on needed repeats too."
    if case.report and (repaired := case.report.repaired()):
        code, route = repaired
        return Remedy("Send your settings so that they arrive.", price, "routes", code, route.title)
    if meant_as(lost.field) == "window":
        what = "Give the window as a number of tokens."
        return case.setting(what, price, "short-window", window=WIDE_WINDOW)
    return Remedy(f"{lost.field}: {lost.fix}", "None.", lost.topic)


def find_out(case: Case) -> Remedies:
    for each in case.findings if case.engine else ():
        if each.id == "not-checked" and meant_as(each.field) in unsettled_penalties(case):
            yield Remedy(f"Make sure of {each.field}. {each.fix}", "None.", each.topic)
            return


def own_template(case: Case) -> Remedy:
    what = "Use the model’s own chat template."
    return Remedy(what, "None.", "template", *lines(case, TEMPLATES))


def reach(case: Case) -> int:
    """A window that holds several laps. Current llama.cpp and Ollama refuse -1 for "all"."""
    if case.report and case.recipe["window"] < 0:
        return WIDE_WINDOW
    laps = 1 << (4 * case.symptom.lap_tokens).bit_length()
    return int(max(SHORTEST_WINDOW, laps, case.recipe["window"], 1024 if case.is_thinking else 0))


def dry(case: Case, **more: float) -> Remedy | None:
    what = "Use DRY, which charges for repeating a phrase and leaves single words alone."
    price = "Copied numbers, names and code often come out changed."
    knobs = {"dry": 0.8, "dry_window": max(reach(case), 1024), **more}
    is_new = case.engine and "dry" not in case.penalties
    return case.setting(what, price, "try-dry", **knobs) if is_new else None


def stronger(case: Case, knob: str, value: float, price: str) -> Remedy | None:
    if case.recipe[knob] >= value or knob in case.unsettled:
        return None
    what = f"Set {KNOBS[knob].noun} to {value}."
    return case.setting(what, price, f"try-{knob}", window=reach(case), **{knob: value})


def stop_ignoring(case: Case) -> Remedy | None:
    price = "Replies will differ in length."
    return Remedy("Remove ignore_eos.", price, "template") if case.fault("ignore-eos") else None


def schema(case: Case) -> Remedy | None:
    what = "Have the engine enforce a JSON schema or a grammar."
    price = "The form is then right, but a penalty can still bend the values."
    able = (Remedy(what, price, "formats", r.schema, r.title) for r in case.routes if r.schema)
    return next(able, None) if case.engine else Remedy(what, price, "formats")


def cooler(case: Case) -> Remedy | None:
    is_hot = case.recipe["temperature"] > (1 if case.symptom.is_noise else HOT)
    if case.report and (is_greedy(case) or not is_hot):
        return None
    what = "Lower the temperature to 0.8."
    return case.setting(what, "Replies vary less.", "stages", sample=True, temperature=0.8)


def for_noise(case: Case) -> Remedies:
    if case.symptom.kind == "word-salad":
        yield cooler(case)
    yield Remedy("Download the model again, or try a less compressed file.", "Memory.", "noise")
    yield Remedy("Run it once on the processor alone, to rule out the GPU.", "Speed.", "noise")


def for_a_loop(case: Case) -> Remedies:
    if is_blank(case):
        yield Remedy("Ask for JSON in the prompt itself.", "A few tokens.", "formats")
        yield from (schema(case), LIMIT)
    yield from (repair(case), stop_ignoring(case), *find_out(case))
    if case.fault("bare-template"):
        yield own_template(case)
    rewarding = [name for name in case.penalties if case.recipe[name] < KNOBS[name].default]
    yield case.switching_off(rewarding, "None.", "formulas")
    if case.fault("no-window", "window") or case.window_is_short:
        what, price = "Widen the window, so that it holds several laps.", "More words pay."
        yield case.setting(what, price, "short-window", window=reach(case))
    if not case.report or case.recipe["temperature"] < COOL or case.recipe["top_k"] == 1:
        heat = 0.6 if case.is_thinking else 0.7
        what = f"Sample as the model’s card advises. A temperature of {heat} is common."
        price = "Replies vary, and exact copying gets less sure."
        wider = {"top_k": 40} if case.recipe["top_k"] == 1 else {}
        yield case.setting(what, price, "try-sampling", sample=True, temperature=heat, **wider)
    if case.reply.lstrip().startswith(("{", "[", "```json")) or (
        case.report and case.report.wants_json
    ):
        what = "Bound each list and string in a schema, with maxItems and maxLength."
        yield from (Remedy(what, "A longer answer is cut short.", "formats"), LIMIT)
        return  # JSON needs its repeats
    if case.limit and case.limit <= SHORT_REPLY and not case.is_thinking:
        price = "It grows with every lap, and in a long reply it wears away small words."
        yield stronger(case, "frequency", 0.3, price)
    price = "It does not grow, so a loop that has paid can go on. Wording may turn strange."
    presence = stronger(case, "presence", 1.5, price)
    if case.is_thinking:
        yield presence or dry(case)  # thinking seldom comes round in the same words
        if not case.engine or case.engine.name in THINKING_LIMITS:
            what, price = "Limit the thinking.", "A hard question may get a worse answer."
            yield Remedy(what, price, "feedback", *lines(case, THINKING_LIMITS))
    yield from (dry(case), presence)
    price = "Numbers, names and JSON keys may be changed, and from 1.2 they often are."
    yield stronger(case, "repetition", 1.2 if case.recipe["repetition"] >= 1.1 else 1.1, price)
    if case.engine and "ngram" not in case.penalties:
        what = "Ban any phrase of 8 tokens from coming twice."
        yield case.setting(what, "A phrase that must come twice is banned too.", "try-ban", ngram=8)
    yield LIMIT


def for_running_on(case: Case) -> Remedies:
    yield from (stop_ignoring(case), own_template(case))
    seen = next((case.reply[start:end].strip()[:40] for start, end in case.symptom.spans), "")
    price = "It hides a wrong template, and ends any reply that quotes the marker."
    if seen in ("", "assistant"):  # the second is what is left of Llama 3's header
        marker = json.dumps("<|eot_id|>" if seen else "<|im_end|>")
        what, table = f"Make the model’s end of turn, such as {marker}, an end token.", STOP_IDS
    else:
        marker = json.dumps(seen, ensure_ascii=False)
        what, table = f"Stop at {marker}.", STOPS
    code, where = lines(case, table)
    yield Remedy(what, price, "template", code.replace("{}", marker), where)


def for_word_salad(case: Case) -> Remedies:
    found = culprits(case)
    suspects = found if case.report else [*REAL_PENALTIES]
    yield case.switching_off(suspects, "Loops may come back.", "small-words")
    if case.report and not found:
        what = "Look for a penalty in the request as it is sent, and in the model’s own files."
        yield Remedy(what, "None.", "small-words")
    yield from (cooler(case) if case.report else None, *find_out(case))
    off = {name: KNOBS[name].default for name in found}
    yield dry(case, **off)
    if found and "repetition" not in case.penalties:
        what = "If it then loops, use a mild repetition penalty, which does not grow."
        price = "Numbers, names and JSON keys may be changed."
        yield case.setting(what, price, "formulas", repetition=1.05, **off)


def for_broken_json(case: Case) -> Remedies:
    if is_at_limit(case):
        yield Remedy("Raise the limit on the reply’s length.", "Time and tokens.", "formats")
    if case.symptom.is_cut_off:
        what = "Read the reply’s finish reason, which tells a limit from a stop string."
        yield Remedy(what, "None.", "formats")
    else:
        suspects = case.penalties if case.report else [*REAL_PENALTIES]
        yield case.switching_off(suspects, "Loops may come back.", "json")
        yield schema(case)
    yield Remedy("Parse each reply, and ask again if that fails.", "Time and tokens.", "formats")


REMEDIES: dict[Kind, Callable[[Case], Remedies]] = {
    "loop": for_a_loop,
    "past-the-end": for_running_on,
    "word-salad": for_word_salad,
    "broken-json": for_broken_json,
}
