"""Telling what kind of text was pasted, and which engine it is probably for."""

import re
from collections.abc import Callable

from playable.configs import commands, data_formats, python_code
from playable.configs.fields import Field, unreadable
from playable.configs.names import KNOB_OF
from playable.errors import BadInput

MOST_BYTES = 256 * 1024
TOO_LONG = "The config is too large: the limit is 256 KB. Paste only the part with the settings."

READERS: dict[str, Callable[[str], list[Field]]] = {
    r"\A(\s*+(#|//).*+)*+\s*+[{\[]": data_formats.read_json,
    r'\A\s*"\w+"\s*:': lambda text: data_formats.read_json("{" + text.rstrip().rstrip(",") + "}"),
    r"(?m)^[ \t]*(\$ )?(\w{1,40}=\S{0,200} ){0,9}curl(\.exe)?\s": commands.read_curl,
    r"(?m)^[ \t]*((>>> )?/set )?(?i:parameter)\s+\w|^FROM +\S+ *$": commands.read_modelfile,
    r"\A(\s*+#.*+)*+\s*+(---|(- )?[\w.-]++:(\s|$))": data_formats.read_yaml,
    r"(?m)^[^#(\n]{0,2000}?(?<!\S)--[a-z]|\A\s*(\S{0,99}/)?llama-\w": commands.read_flags,
    r"[(=]": python_code.read_python,
}
CLUES = {
    "ollama": r"(?m)^[ \t]*PARAMETER\s|^FROM\s|ollama|:11434|num_predict|num_ctx|\"options\"",
    "sglang": r"sglang|:30000|\"sampling_params\"",
    "vllm": r"vllm|SamplingParams",
    "transformers": r"transformers|do_sample|\.generate\(|GenerationConfig|ngram_size|num_beams",
    "llama.cpp": r"llama[-._](server|cli|cpp)|\.gguf|n_predict|:8080|repeat[-_]|dry[-_]|--temp\b",
    "openai": r"api\.openai\.com|\"gpt-",
}


def tidy(text: str) -> str:
    """Undo what chat windows and word processors add, keeping every line where it was."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ").replace("\u200b", "")
    if '"' not in text:
        text = re.sub("[“”]", '"', text)
    if "'" not in text:
        text = re.sub("[‘’]", "'", text)
    text = re.sub(r"(?<!\S)[–—]-?(?=[a-z])", "--", text)
    # Code fences, a notebook's shell lines, and the dots that stand for more of the same.
    return re.sub(r"(?m)^[ \t]*+(```\w*|[!%]pip .*|(\.\.\.|…),?)[ \t]*$", "", text)


def read_fields(text: str) -> list[Field]:
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise BadInput(TOO_LONG)
    if not (text := tidy(text)).strip():
        raise BadInput("The config is empty. Paste a request body, a command or a config file.")
    # A text can look like several kinds. The first reading that finds a setting is the right one.
    outcomes: list[list[Field] | BadInput] = []
    for read in (read for pattern, read in READERS.items() if re.search(pattern, text)):
        try:
            outcomes.append(fields := read(text))
        except BadInput as refusal:
            outcomes.append(refusal)
        else:
            if any(field.name.lower() in KNOB_OF for field in fields):
                return fields
    kinds = "Paste JSON, YAML, a curl command, flags, a Modelfile or a Python call."
    first = outcomes[0] if outcomes else unreadable("a config", 1, 1, kinds)
    if isinstance(first, BadInput):
        raise first
    return first


def suggest_engine(text: str) -> str:
    found = (engine for engine, clue in CLUES.items() if re.search(clue, text))
    return next(found, "vllm" if re.search("repetition_penalty|top_k|min_p", text) else "openai")
