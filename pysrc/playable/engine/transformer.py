"""A transformer in numpy, in the two layouts that our models use: GPT-NeoX and Llama.

Shapes: T new tokens, S tokens so far, D the model's width, H heads, G key-value heads, d = D / H.
Weights keep the names that they have in the makers' files.
"""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # always float32
Memory = tuple[Array, Array]  # one layer's keys and values so far

MOST_TOKENS = 512

# numpy has no erf, so GELU reads a table that is as exact as float32 can tell.
GRID = np.linspace(-8, 8, 16_001)
NORMAL_CDF = np.array([(1 + math.erf(x / 2**0.5)) / 2 for x in GRID.tolist()])


class Shape(NamedTuple):
    family: str  # "gpt_neox" or "llama"
    layers: int
    heads: int
    kv_heads: int
    head_size: int
    rotary_size: int  # how much of each head is turned to show its position
    rotary_base: float
    epsilon: float


@dataclass
class Shelf:
    """Keys and values that several states can share, as long as each only appends."""

    keys: Array  # [layers, G, MOST_TOKENS, d]
    values: Array  # [layers, G, d, MOST_TOKENS], since einsum sums fastest along the last axis
    filled: int = 0


class Cache(NamedTuple):
    """The model's state: the first `length` tokens on a shelf."""

    shelf: Shelf
    length: int


def product(x: Array, weight: Array) -> Array:  # [T, in], [out, in] -> [T, out]
    # WebAssembly has no BLAS, and there einsum is several times faster than @.
    out: Array = np.einsum("oi,ti->to", weight, x) if sys.platform == "emscripten" else x @ weight.T
    return out


def total(x: Array) -> Array:
    """The sum along the last axis. With arrays this small, x.sum's own overhead would show."""
    out: Array = np.add.reduce(x, -1, keepdims=True)
    return out


def gelu(x: Array) -> Array:
    out: Array = x * np.interp(x, GRID, NORMAL_CDF).astype(np.float32)
    return out


def silu(x: Array) -> Array:
    out: Array = x / (1 + np.exp(np.minimum(-x, 80)))
    return out


def attend(q: Array, k: Array, v: Array) -> Array:  # [H, T, d], [G, S, d], [G, d, S] -> [T, D]
    """Each token takes a mix of the values up to its own, weighted by how well their keys match."""
    (heads, new, size), (groups, seen, _) = q.shape, k.shape
    scores = np.einsum("ghtd,gsd->ghts", q.reshape(groups, -1, new, size) * size**-0.5, k)
    if new > 1:
        scores[..., np.arange(seen) > np.arange(seen - new, seen)[:, None]] = -np.inf
    weights = np.exp(scores - np.maximum.reduce(scores, -1, keepdims=True))
    mixed: Array = np.einsum("ghts,gds->tghd", weights / total(weights), v)
    return mixed.reshape(new, heads * size)


class Transformer:
    def __init__(self, shape: Shape, weights: Mapping[str, Array]) -> None:
        self.shape, self.weights = shape, weights
        size = shape.rotary_size
        angles = np.arange(MOST_TOKENS)[:, None] / shape.rotary_base ** (
            np.arange(0, size, 2) / size
        )
        self.cos = np.hstack([np.cos(angles), np.cos(angles)]).astype(np.float32)
        self.sin = np.hstack([-np.sin(angles), np.sin(angles)]).astype(np.float32)
        self.partners = np.roll(np.arange(size), size // 2)

    def __call__(self, cache: Cache | None, tokens: Sequence[int]) -> tuple[Cache, Array]:
        shelf, start = self.writable(cache)
        shelf.filled = end = start + len(tokens)
        run = self.neox if self.shape.family == "gpt_neox" else self.llama
        memories = zip(shelf.keys[:, :, :end], shelf.values[..., :end], strict=True)
        return Cache(shelf, end), run(list(tokens), memories)[0]

    def writable(self, cache: Cache | None) -> Cache:
        """This cache if it ends where its shelf does, and otherwise a copy: a fork."""
        if cache and cache.length == cache.shelf.filled:
            return cache
        _, layers, _, groups, size, *_ = self.shape
        keys = np.empty((layers, groups, MOST_TOKENS, size), np.float32)
        values = np.empty((layers, groups, size, MOST_TOKENS), np.float32)
        if cache:
            keys[:, :, : cache.length] = cache.shelf.keys[:, :, : cache.length]
            values[..., : cache.length] = cache.shelf.values[..., : cache.length]
        return Cache(Shelf(keys, values), cache.length if cache else 0)

    def neox(self, tokens: list[int], memories: Iterable[Memory]) -> Array:
        x = self.weights["gpt_neox.embed_in.weight"][tokens]  # [T, D]
        for layer, memory in enumerate(memories):
            at = f"gpt_neox.layers.{layer}"
            qkv = self.linear(
                self.norm(x, f"{at}.input_layernorm"), f"{at}.attention.query_key_value"
            )
            q, k, v = qkv.reshape(len(x), self.shape.heads, 3, -1).transpose(2, 1, 0, 3)
            heard = self.linear(self.attention(q, k, v, memory), f"{at}.attention.dense")
            wide = self.linear(
                self.norm(x, f"{at}.post_attention_layernorm"), f"{at}.mlp.dense_h_to_4h"
            )
            x = x + heard + self.linear(gelu(wide), f"{at}.mlp.dense_4h_to_h")
        return self.linear(self.norm(x[-1:], "gpt_neox.final_layer_norm"), "embed_out")

    def llama(self, tokens: list[int], memories: Iterable[Memory]) -> Array:
        x = self.weights["model.embed_tokens.weight"][tokens]  # [T, D]
        by_head = len(x), -1, self.shape.head_size
        for layer, memory in enumerate(memories):
            at = f"model.layers.{layer}"
            h = self.norm(x, f"{at}.input_layernorm")
            q, k, v = (
                self.linear(h, f"{at}.self_attn.{part}_proj").reshape(by_head).swapaxes(0, 1)
                for part in "qkv"
            )
            x = x + self.linear(self.attention(q, k, v, memory), f"{at}.self_attn.o_proj")
            h = self.norm(x, f"{at}.post_attention_layernorm")
            gated = silu(self.linear(h, f"{at}.mlp.gate_proj")) * self.linear(
                h, f"{at}.mlp.up_proj"
            )
            x = x + self.linear(gated, f"{at}.mlp.down_proj")
        head = "lm_head" if "lm_head.weight" in self.weights else "model.embed_tokens"
        return self.linear(self.norm(x[-1:], "model.norm"), head)

    def attention(self, q: Array, k: Array, v: Array, memory: Memory) -> Array:
        """Turn queries and keys by their position, remember the keys and values, and attend."""
        (keys, values), size = memory, self.shape.rotary_size
        new = slice(keys.shape[1] - q.shape[1], keys.shape[1])
        both = np.concatenate([q, k])  # [H + G, T, d]
        both[..., :size] = (
            both[..., :size] * self.cos[new] + both.take(self.partners, -1) * self.sin[new]
        )
        keys[:, new], values[..., new] = both[len(q) :], v.swapaxes(1, 2)
        return attend(both[: len(q)], keys, values)

    def linear(self, x: Array, name: str) -> Array:
        return self.biased(product(x, self.weights[f"{name}.weight"]), name)

    def norm(self, x: Array, name: str) -> Array:
        """GPT-NeoX's layer norm, or Llama's RMS norm, which is the same without the centring."""
        width = x.shape[-1]
        if self.shape.family == "gpt_neox":
            x = x - total(x) / width
        spread = np.sqrt(total(x * x) / width + self.shape.epsilon)
        return self.biased(x / spread * self.weights[f"{name}.weight"], name)

    def biased(self, x: Array, name: str) -> Array:
        bias = self.weights.get(f"{name}.bias")
        return x if bias is None else x + bias
