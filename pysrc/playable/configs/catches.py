"""What goes wrong, or may, with settings that look legal: by model, version, client or value."""

from playable.configs.route import Catch, Caveat
from playable.engine.rules import KNOBS, REAL_PENALTIES, SUBTRACT

REASONING_MODEL = r"(?m)^model=(gpt-[5-9](?!\S*-chat)|o[1-9])"
# fmt: off
OF_ENGINES = {
    "openai": [
        Catch(REASONING_MODEL, SUBTRACT, Caveat("rejected",
            "OpenAI’s o-series, and GPT-5 onwards, answer a penalty with HTTP 400.",
            "Leave it out.")),
        Catch(REASONING_MODEL, ("temperature", "top_p"), Caveat("unknown",
            "It depends on the model and its reasoning effort: most of this family refuse it.",
            "Send one request, and leave it out if that fails.")),
    ],
    "ollama": [
        Catch(r"(?i)\bollama\W+(version\W+(is )?)?v?0\.[12]?\d\b", REAL_PENALTIES, Caveat("unknown",
            "It depends on the model: before 0.30.0, Ollama ran some with no penalties at all.",
            "Update Ollama.")),
    ],
}
TO_RESPONSES = Catch(r"\bopenai\(", SUBTRACT, Caveat("unknown",
    "It depends on the version: current ones send openai(…) to Responses, which has no penalties.",
    "Name the model with openai.chat(…)."))
BY_PROVIDER = Catch("", ["top_k"], Caveat("unknown",
    "It depends on the provider, and OpenAI’s drops it.",
    "Look for it in the request that is sent."))
BY_ENDPOINT = Catch("", [*KNOBS], Caveat("unknown",
    "It depends on the endpoint: /generate uses it, and chat completions overwrite it.",
    "Send it with each request."))
NO_FLAGS = Catch(r"\Aflags[\s\S]*\s--(?!format|verbose|think)", [*KNOBS], Caveat("rejected",
    "It is rejected, because ollama run has no sampling flags.",
    "Type /set parameter once it has started, or use a Modelfile."))
NO_MIN_P = Catch(r"\bOptions\(", ["min_p"], Caveat("ignored",
    "It is silently ignored, because the class Options has no min_p.",
    "Give options as a plain dict."))

OVER_THE_MODELFILE = Caveat("ignored",
    "Over the Modelfile, /v1 sets a missing temperature or top_p to 1, and /v1/completions also "
    "sets a missing frequency or presence penalty to 0.",
    "Send those with each request.")
NO_EQUALS = Caveat("rejected", "llama.cpp exits on --flag=value.", "Write a space for the =.")
ZERO_PENALTY = Caveat("unknown",
    "0 is not off. Some builds reject it, and others then reward repeats without limit.",
    "This rule is off at 1.")
WHOLE_CONTEXT = Caveat("unknown",
    "It depends on the build: −1 means the whole context in 9222, but newer ones reject it.",
    "Give your context size instead.")
OF_VALUES = {
    ("llama.cpp", "repetition", 0): ZERO_PENALTY,
    ("llama.cpp", "window", -1): WHOLE_CONTEXT,
    ("llama.cpp", "dry_window", -1): WHOLE_CONTEXT,
    ("llama.cpp", "breakers", ()): Caveat("rejected",
        "An empty list fails with HTTP 400.", "Give one, or leave it out."),
    ("ollama", "repetition", 0): ZERO_PENALTY,
    ("ollama", "window", -1): Caveat("rejected",
        "−1 is documented as the whole context, but current versions answer it with HTTP 400.",
        "Give your context size instead."),
}
# fmt: on
