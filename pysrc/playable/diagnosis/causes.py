"""The likeliest cause of each symptom, in one sentence that rests only on what is known."""

from collections.abc import Callable

from playable.diagnosis.case import AGAINST_REPEATS, Case, nouns
from playable.engine.rules import PENALTIES
from playable.symptoms import Kind, estimate_tokens

HOT = 1.3  # a temperature at which text can fall apart with no penalty


def is_blank(case: Case) -> bool:
    return (case.symptom.phrase or "").isspace()


def is_greedy(case: Case) -> bool:
    is_settled = not (case.engine and {"sample", "temperature", "top_k"} & case.unsettled)
    return is_settled and (case.recipe["temperature"] == 0 or case.recipe["top_k"] == 1)


def unsettled_penalties(case: Case) -> list[str]:
    return [name for name in PENALTIES if name in case.unsettled]


def of_a_loop(case: Case) -> str:
    if case.symptom.is_noise:
        return "One character from the very start points to a broken model file or backend."
    if is_blank(case):
        return "Endless white space often comes from a JSON mode that allows any amount of it."
    if lost := case.fault("not-applied", *AGAINST_REPEATS):
        if lost.field == "samplers":
            return "Your list of samplers is misread, so the penalties never run."
        if lost.level == "error":
            return f"Your {lost.field} is rejected, so no reply can have been written with it."
        return f"Your {lost.field} is not applied, so it does nothing against a loop."
    if wrong := case.fault("rewards"):
        return f"Your {wrong.field} rewards repeats, where you meant to punish them."
    if case.fault("ignore-eos"):
        return "With ignore_eos the model may not stop, so it fills the space with repeats."
    if case.fault("bare-template"):
        return "The template is bare, so a chat model does not know when to stop, and repeats."
    if case.fault("no-window"):
        return "Your window is 0, which turns the penalty off."
    if unsure := unsettled_penalties(case):
        return f"The paste does not settle whether {nouns(unsure)} is too weak or not in force."
    if is_greedy(case) and not case.penalties:
        return "Decoding is greedy and your settings add no penalty, so a repeat goes on."
    if case.window_is_short:
        return "The loop is longer than your window, so the penalty forgets a lap before the next."
    if case.penalties:
        return f"The loop is stronger than {nouns(case.penalties)}, as you have it set."
    if case.is_thinking:
        return "The model goes round in its thinking, and each lap makes the next one likelier."
    if case.report:
        return "Your settings add no penalty, and each repeat makes the next one likelier."
    return "Each repeat makes the next one likelier, above all in greedy or very cool sampling."


def of_running_on(case: Case) -> str:
    if case.fault("ignore-eos"):
        return "With ignore_eos the engine writes straight past the model’s end token."
    if case.fault("bare-template"):
        return "The template is bare, so the model never sees where a turn ends. No penalty helps."
    if case.fault("bad-stop"):
        return "The stop list does not match the model’s end of turn. No penalty helps."
    return "Most likely the chat template or the stop list does not fit. No penalty helps."


def culprits(case: Case) -> list[str]:
    """The penalties that can price out small words. One that grows with use comes first."""
    least = {"frequency": 0, "repetition": 1.15, "presence": 0.5}
    return [name for name in least if name in case.penalties and case.recipe[name] > least[name]]


def of_word_salad(case: Case) -> str:
    found = [] if case.symptom.is_noise else culprits(case)
    settled = [name for name in found if name not in case.unsettled]
    if "frequency" in settled:
        return "Your frequency penalty grows with each use, which prices out the small words."
    if settled:
        return f"The small words have all been used, and {nouns(settled)} keeps them out."
    if case.recipe["temperature"] > HOT and not (
        "temperature" in case.unsettled or is_greedy(case)
    ):
        return "Your temperature is so high that unlikely words keep winning."
    if case.symptom.is_noise:
        return "Such noise comes from a very high temperature, or a broken model file or backend."
    if case.report and not unsettled_penalties(case):
        return "This looks like a strong penalty, but yours are mild or off. A client may add one."
    return "Most likely a growing penalty has priced out small words and full stops."


def is_at_limit(case: Case) -> bool:
    """Cut off, and not far short of the limit. A count of tokens is only an estimate."""
    return case.symptom.is_cut_off and 2 * estimate_tokens(case.reply) >= (case.limit or 0)


def of_broken_json(case: Case) -> str:
    if is_at_limit(case):
        limit = f"your limit of {case.limit:,} tokens" if case.limit else "a limit on length"
        return f"The JSON is right as far as it goes, so most likely {limit} cut it off."
    if case.symptom.is_cut_off:
        return "The JSON stops well short of your limit, as at a stop string or a full context."
    if settled := [name for name in case.penalties if name not in case.unsettled]:
        return f"Keys and marks have to repeat in JSON, and they pay {nouns(settled)}."
    if case.report and not unsettled_penalties(case):
        return "Your settings add no penalty, so most likely the model simply slipped."
    return "A model can slip in JSON by itself, and any penalty makes its keys and marks pay."


CAUSES: dict[Kind, Callable[[Case], str]] = {
    "loop": of_a_loop,
    "past-the-end": of_running_on,
    "word-salad": of_word_salad,
    "broken-json": of_broken_json,
}
