"""`to_transformers`: its arithmetic in every run, and the real library with --transformers."""

import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import playable
from playable import paths
from playable.models.catalog import SMALL
from playable.models.host import download

PAD, END, HALF = 0, 1, 65504.0
# With these and `rule`, no choice is closer than 0.01. Float32's rounding can flip one at 0.0003.
PROMPTS = ["The keeper climbs the stairs and", "Then", "One, two,<|endoftext|>one, two,"]


def rule(logits, history, words):
    """It depends on the history's length, so that one stray pad would change the text."""
    for token in history:
        if words[token].strip().isalpha():
            logits[token] -= 0.2 + len(history) % 3
    return logits


def spy():
    seen = []
    return seen, lambda logits, history: seen.append(history.tolist()) or logits


def histories(rows, pad, side="left", **options):
    seen, watcher = spy()
    tokenizer = SimpleNamespace(pad_token_id=pad, eos_token_id=END, padding_side=side)
    processor = playable.to_transformers(watcher, tokenizer, **options)
    processor.edit(np.array(rows, dtype=int), np.zeros((len(rows), 9)), HALF)
    return seen


@pytest.mark.parametrize(
    ("pad", "rows", "expected"),
    [
        (PAD, [[0, 0, 5], [4, 0, 6]], [[5], [4, 0, 6]]),
        (PAD, [[0, 0, 5], [0, 4, 6]], [[5], [4, 6]]),  # padded to a fixed length
        (END, [[1, 5, 1, 6], [4, 5, 6, 1]], [[5, 1, 6], [4, 5, 6, 1]]),
        (END, [[1, 1, 1, 5], [1, 4, 5, 6]], [[1, 5], [1, 4, 5, 6]]),  # each has a start token
        (END, [[1, 1, 1], [1, 4, 5]], [[1], [1, 4, 5]]),
        (END, [[4, 1, 1], [4, 5, 6]], [[4, 5, 6]]),  # the first has finished
        (PAD, [[4, 1, 0], [4, 5, 6]], [[4, 5, 6]]),
        (PAD, [[4, 1, 1], [4, 5, 6]], [[4, 5, 6]]),  # generate was given another pad
        (END, [[4, 1, 1]], [[4, 1, 1]]),  # were it finished, nobody would ask
        (None, [[0, 5]], [[0, 5]]),
        (END, [[]], [[]]),  # the prompt came as embeddings
    ],
)
def test_a_history_is_the_row_without_its_padding(pad, rows, expected):
    assert histories(rows, pad) == expected


def test_a_mask_settles_what_ids_cannot():
    mask, rows = np.array([[0, 1, 1], [1, 1, 0]]), [[1, 1, 4, 7], [1, 1, 4, 8], *[[5, 6, 1, 7]] * 2]
    assert histories(rows, END, attention_mask=mask) == [[1, 4, 7], [1, 4, 8], *[[5, 6, 7]] * 2]
    with pytest.raises(ValueError, match="attention_mask"):
        histories(rows[:3], END, attention_mask=mask)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ([1, 2, -np.inf], [1, 2, -np.inf]),
        ([1e6, 1e6 + 1, 0], [-1, 0, -HALF]),
        ([-1e9, -1e9 + 1, -np.inf], [-1, 0, -np.inf]),
        ([1, -1e9, 0], [1, -HALF, 0]),
    ],
)
def test_scores_fit_the_dtype_and_keep_their_winner(answer, expected):
    processor = playable.to_transformers(lambda z, h: answer)
    assert processor.edit(np.array([[0]]), np.zeros((1, 3)), HALF).tolist() == [expected]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("rule.py", "function"),
        (rule, "tokenizer="),
        (lambda z, h: None, "return logits"),
        (lambda z, h: z - np.inf, "banned"),
    ],
)
def test_a_mistake_names_its_cause(function, words):
    with pytest.raises(ValueError, match=words):
        playable.to_transformers(function).edit(np.array([[0]]), np.zeros((1, 3)), HALF)


def test_making_a_processor_imports_no_torch(tmp_path):
    for name in ("torch", "transformers"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(1)")
    script = "import playable; playable.to_transformers(max)"
    variables = os.environ | {"PYTHONPATH": str(paths.PACKAGE.parent)}
    assert subprocess.call([sys.executable, "-c", script], cwd=tmp_path, env=variables) == 0


def load(dtype="float32", pad="<|endoftext|>"):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder = download(SMALL)
    tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left", pad_token=pad)
    return tokenizer, AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)


def theirs(tokenizer, model, prompts, processor, **options):
    batch = tokenizer(prompts, return_tensors="pt", padding=True)
    options |= {"max_new_tokens": 24, "pad_token_id": tokenizer.pad_token_id}
    ids = model.generate(**batch, logits_processor=[processor], **options)
    return ids[:, batch["input_ids"].shape[1] :].tolist()


def ours(function, prompt, **options):
    where = {"model": SMALL.name, "prompt": prompt, "length": 24, "engine": "transformers"}
    return playable.generate(function, **where, **options).ids


@pytest.mark.transformers
@pytest.mark.parametrize("pad", ["<|endoftext|>", "<|padding|>"])
@pytest.mark.parametrize("beams", [1, 3])
def test_transformers_writes_our_tokens_in_a_batch_and_again_alone(pad, beams):
    tokenizer, model = load(pad=pad)
    processor = playable.to_transformers(rule, tokenizer=tokenizer)
    expected = [ours(rule, prompt, num_beams=beams) for prompt in PROMPTS]
    assert expected[0] != ours(None, PROMPTS[0], num_beams=beams)
    assert theirs(tokenizer, model, PROMPTS, processor, num_beams=beams) == expected
    assert theirs(tokenizer, model, PROMPTS[1:2], processor, num_beams=beams) == expected[1:2]


@pytest.mark.transformers
@pytest.mark.parametrize("pad", ["<|endoftext|>", "<|padding|>"])
def test_a_finished_row_shows_the_rule_no_padding(pad):
    tokenizer, model = load(pad=pad)
    end, then, lengths = tokenizer.eos_token_id, tokenizer.encode("Then")[0], []

    def ending(logits, history, words):
        if history[0] == then:
            lengths.append(len(history))
            logits[end] += 99 * (len(history) == 3)
        return rule(logits, history, words)

    long, short = theirs(tokenizer, model, PROMPTS[:2], playable.to_transformers(ending, tokenizer))
    assert lengths == [1, 2, 3, 4]
    assert long == ours(ending, PROMPTS[0])
    assert short == ours(ending, "Then") + [tokenizer.pad_token_id] * 21


@pytest.mark.transformers
def test_a_mask_keeps_an_end_token_that_opens_one_prompt():
    (tokenizer, model), prompts = load(), [PROMPTS[0], "<|endoftext|>Then"]
    mask = tokenizer(prompts, return_tensors="pt", padding=True)["attention_mask"]
    processor = playable.to_transformers(rule, tokenizer, attention_mask=mask)
    expected = [ours(rule, prompt, num_beams=2) for prompt in prompts]
    assert theirs(tokenizer, model, prompts, processor, num_beams=2) == expected


@pytest.mark.transformers
@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_each_dtype_comes_back_finite_and_the_input_is_untouched(dtype):
    import torch

    def shouting(logits, history):
        logits[5:7] = 1e300, 2e300
        return logits

    processor = playable.to_transformers(shouting)
    scores = torch.tensor([[np.inf, *[0] * 8]], dtype=getattr(torch, dtype), requires_grad=True)
    edited = processor(torch.tensor([[3]]), scores)
    assert edited.dtype == scores.dtype and edited.isfinite().all() and not scores[0, 1:].any()
    assert edited[0, 6] > edited[0, 5]
    assert theirs(*load(dtype), ["Then"], processor, do_sample=True) == [[6] * 24]


@pytest.mark.transformers
def test_the_words_are_our_engines_and_as_many_as_the_logits():
    (tokenizer, model), seen = load(), []
    watcher = playable.to_transformers(lambda z, h, words: seen.append(words) or z, tokenizer)
    theirs(tokenizer, model, ["Then"], watcher)
    assert len(tokenizer) < len(seen[0]) == model.config.vocab_size and seen[0] is seen[-1]
    assert list(seen[0]) == playable.generate(model=SMALL.name, prompt="Then", length=1).words


@pytest.mark.transformers
@pytest.mark.parametrize("beams", [1, 2])
def test_an_encoder_decoder_agrees_with_transformers_own_penalty(beams):
    import torch
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    pieces = ["<pad>", "</s>", "<unk>", "▁", *(x + y for x in ("▁", "") for y in "abcdefgh")]
    tokenizer = T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    torch.manual_seed(0)
    shape = {"d_model": 16, "d_ff": 16, "d_kv": 8, "num_heads": 2, "num_layers": 1}
    config = T5Config(vocab_size=24, decoder_start_token_id=0, **shape)
    model = T5ForConditionalGeneration(config).eval()

    def repetition(logits, history, words):
        assert (words[4], words[12], words[23]) == (" a", "a", "")
        logits[history] *= np.where(logits[history] > 0, 1 / 9, 9)
        return logits

    batch = tokenizer(["a bad egg", "ha"], return_tensors="pt", padding=True)
    options = {**batch, "max_new_tokens": 12, "num_beams": beams}
    processor = playable.to_transformers(repetition, tokenizer)
    written = model.generate(**options, logits_processor=[processor]).tolist()
    assert written == model.generate(**options, repetition_penalty=9.0).tolist()
    assert written != model.generate(**options).tolist()
