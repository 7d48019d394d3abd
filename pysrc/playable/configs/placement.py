"""Fields with the right name in a place where the engine does not look."""

from collections.abc import Set

from playable.configs.fields import Field
from playable.configs.findings import Finding, Level
from playable.configs.names import KNOB_OF
from playable.engine.profiles import OPENAI

CONTAINERS = {"ollama": "options", "sglang": "sampling_params"}


def is_native_request(engine: str, field: Field, names: Set[str], text: str) -> bool:
    """Ollama and SGLang also take OpenAI's kind of request, whose settings are at the top."""
    if "/v1/" in text:
        return False
    if engine == "sglang":
        return "/generate" in text or bool(names & {"sampling_params", "text"})
    ollamas_own = "model" in names and field.name.startswith("repeat")
    return "/api/" in text or ollamas_own or bool(names & {"options", "prompt"})


def misplacement(engine: str, field: Field, names: Set[str], text: str) -> Finding | None:
    """`names` are all the fields in the text."""

    def finding(level: Level, problem: str, fix: str) -> Finding:
        return Finding(level, field.name, problem, fix, "three-penalties.html")

    container = CONTAINERS.get(engine)
    if container and not field.inside and is_native_request(engine, field, names, text):
        problem = f"{engine}’s own API reads settings only inside {container}."
        return finding("warning", problem, f"Move it into {container}.")
    if field.inside == "options" != container and names & {"prompt", "messages"}:
        return finding("warning", "Only Ollama reads settings inside options.", "Move it out.")
    is_penalty = engine == "openai" and "penalty" in field.name
    if is_penalty and ("/responses" in text or "responses.create" in text):
        problem = "The Responses endpoint has no penalties."
        return finding("error", problem, "Use Chat Completions, or leave it out.")
    in_client = field.inside == "create" and "completions.create" in text
    if in_client and not OPENAI.setting_for(KNOB_OF[field.name]):
        problem = "OpenAI’s Python client has no such argument."
        return finding("error", problem, "Pass it inside extra_body.")
    return None
