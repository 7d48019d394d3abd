"""From a model's files to a model that runs. The same code reads them on every platform."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playable.engine.transformer import MOST_TOKENS, Cache, Shape, Transformer
from playable.errors import BadInput
from playable.models.catalog import CATALOG, WEIGHTS
from playable.models.safetensors import WeightReader
from playable.models.vocabulary import Decode, Pieces

Encode = Callable[[str], Sequence[int]]

SETTINGS_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json")
PROMPT_SLICE = 8  # tokens that are read between pauses
ADVICE = "Use a GPT-NeoX or Llama model laid out like pythia-14m or SmolLM2."


@dataclass
class RealModel:
    name: str
    transformer: Transformer
    encode: Encode
    vocabulary: Pieces
    ends: tuple[int, ...]
    template: tuple[str, str]  # what a chat model gets before and after the user's message
    primed: tuple[list[int], Cache | None] = ([], None)

    def prompt_ids(self, prompt: str) -> list[int]:
        if not prompt.strip():
            raise BadInput("The prompt is empty. Type a few words for the model to continue.")
        clean = prompt.encode(errors="replace").decode()  # half an emoji has no UTF-8
        ids = list(self.encode(clean[: MOST_TOKENS * 100].join(self.template)))
        if len(ids) >= MOST_TOKENS or len(clean) > MOST_TOKENS * 100:
            raise BadInput(
                f"The prompt is too long at {len(ids):,} tokens. A run may have {MOST_TOKENS}, "
                "prompt included. Shorten it."
            )
        return ids

    def read_prompt(self, ids: list[int]) -> Iterator[int]:
        """Read all but a prompt's last token into `primed`, once for every run that shares it."""
        if self.primed[0] != ids:
            cache, body = None, ids[:-1]
            for start in range(0, len(body), PROMPT_SLICE):
                yield start
                cache, _ = self.transformer(cache, body[start : start + PROMPT_SLICE])
            self.primed = ids, cache


def shape_of(config: Mapping[str, Any]) -> Shape:
    family, rope = config.get("model_type"), config.get("rope_parameters") or {}
    activation = {"gpt_neox": "gelu", "llama": "silu"}.get(str(family))
    unsupported = {
        f"the type {str(family)[:40]!r}": not activation,
        "another activation": config.get("hidden_act", activation) != activation,
        "scaled positions": config.get("rope_scaling")
        or rope.get("rope_type", "default") != "default",
        "sequential blocks": config.get("use_parallel_residual") is False,
        "quantised weights": config.get("quantization_config"),
    }
    if feature := next((name for name, found in unsupported.items() if found), None):
        raise BadInput(f"This model is not supported: it has {feature}. {ADVICE}")
    heads = config["num_attention_heads"]
    size = config.get("head_dim") or config["hidden_size"] // heads
    share = config.get("rotary_pct", 0.25) if family == "gpt_neox" else 1
    base = config.get("rope_theta") or config.get("rotary_emb_base") or 10_000
    return Shape(
        str(family),
        config["num_hidden_layers"],
        heads,
        config.get("num_key_value_heads") or heads,
        size,
        int(size * rope.get("partial_rotary_factor", share)),
        rope.get("rope_theta", base),
        config.get("layer_norm_eps") or config.get("rms_norm_eps") or 1e-6,
    )


def template_of(jinja: str | None) -> tuple[str, str]:
    """The ChatML wrapping of one user message, with the template's default system message."""
    if not jinja:
        return "", ""
    if "<|im_start|>" not in jinja:
        raise BadInput(f"This model is not supported: its chat format is not ChatML. {ADVICE}")
    system = re.search(r"<\|im_start\|>system\n[^<{']*<\|im_end\|>\n", jinja.replace("\\n", "\n"))
    return f"{system[0] if system else ''}<|im_start|>user\n", "<|im_end|>\n<|im_start|>assistant\n"


class Loader:
    """Takes each file in chunks, the weights last. A listed model's files must match their pins."""

    def __init__(self, name: str, sizes: Mapping[str, int]) -> None:
        if missing := [file for file in (*SETTINGS_FILES, WEIGHTS) if file not in sizes]:
            raise BadInput(f"The folder has no {missing[0]}. Pick one with all of a model's files.")
        self.name, self.pins = name, CATALOG[name].files if name in CATALOG else {}
        self.reader, self.digest, self.text = WeightReader(sizes[WEIGHTS]), hashlib.sha256(), b""

    def feed(self, file: str, chunk: bytes) -> None:
        if self.pins:
            self.digest.update(chunk)
        if file == WEIGHTS:
            self.reader.feed(chunk)
        else:
            self.text += chunk

    def close(self, file: str) -> None:
        if self.pins and self.digest.hexdigest() != self.pins[file].sha256:
            raise BadInput(f"{file} arrived damaged: its hash is wrong. Try again.")
        text, self.digest, self.text = self.text, hashlib.sha256(), b""
        try:
            if file == "config.json":
                config = json.loads(text)
                self.shape, ends = shape_of(config), config.get("eos_token_id")
                self.ends = tuple(ends if isinstance(ends, list) else [ends] * (ends is not None))
            elif file == "tokenizer_config.json":
                self.template = template_of(json.loads(text).get("chat_template"))
        except BadInput:
            raise
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise BadInput(f"{file} is damaged or incomplete. Get the file again.") from None
        if file == "tokenizer.json" and not re.search(rb'"decoder":\s*{[^{}]*"ByteLevel"', text):
            raise BadInput(
                f"This model is not supported: its tokenizer is not byte-level. {ADVICE}"
            )

    def finish(self, encode: Encode, decode: Decode, size: int) -> RealModel:
        weights = self.reader.finish()
        try:
            transformer = Transformer(self.shape, weights)
            fits = bool(np.isfinite(transformer(None, [size - 1])[1]).all())
        except (LookupError, ValueError, TypeError):
            fits = False
        if not fits:
            raise BadInput(f"The weights do not match config.json and the tokenizer. {ADVICE}")
        return RealModel(
            self.name, transformer, encode, Pieces(decode, size), self.ends, self.template
        )
