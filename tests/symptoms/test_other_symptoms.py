import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playable.symptoms import examine

SALAD = (
    "creating meanders oxbows terraces deltas supporting herons otters reeds willows fostering "
    "trade travel farming milling enabling growth prosperity renewal continuity endurance "
    "persistence tenacity vigour vitality energy momentum impetus drive thrust surge swell"
)


def marked(text, kind):
    found = examine(text)
    assert found.kind == kind
    return [text[start:end] for start, end in found.spans]


@pytest.mark.parametrize(
    "marker",
    [
        *("<|im_end|>", "<|im_start|>", "<|eot_id|>", "<|start_header_id|>", "<|endoftext|>"),
        *("</s>", "[INST]", "<end_of_turn>", "<start_of_turn>", "<|end|>", "<|user|>"),
        *("<｜end▁of▁sentence｜>", "<｜User｜>", "<|END_OF_TURN_TOKEN|>", "### Instruction:"),
    ],
)
def test_markers(marker):
    assert marked(f"Paris.\n{marker}\nAnd of Spain?", "past-the-end") == [marker]


def test_a_reply_that_plays_both_parts():
    text = "Paris.\nUser: And of Spain?\nAssistant: Madrid."
    assert marked(text, "past-the-end") == ["User:", "Assistant:"]


@pytest.mark.parametrize(
    "text",
    [
        "Paris.<|im_end|>\n",
        "Paris.<|im_end|>\n<|endoftext|>",
        "<|im_start|>assistant\nParis.<|im_end|>",
        "<s> Paris.</s>",
        "A turn ends with `<|im_end|>`, and the next starts with `<|im_start|>`.",
        "Use this:\n```\n<|user|>\nHi\n<|assistant|>\n```\nThen run it.",
        "It costs <s>ten</s> five pounds.",
        "<|channel|>analysis<|message|>Easy.<|end|><|start|>assistant<|channel|>final<|message|>Hi",
        "A sample dialogue:\nUser: Hi\nAssistant: Hello",
        '{"a": 1}\n{"a": 2}\n',
        'Here it is:\n```json\n{"a": [1, 2.5e3, null]}\n```\nEnjoy!',
        '{"a": 1}\n\nHope that helps.',
        '{"a": 1}<|im_end|>',
        "```python\n{'a': True}\n```",
        "[1] Smith, 2020.",
        "[1, 2) is a half-open interval.",
        "[the docs](page.html) say so.",
        "{name} is a placeholder.",
        "You need " + SALAD.replace(" ", ", ") + ".",
        SALAD.replace(" ", "\n"),
    ],
)
def test_healthy(text):
    assert marked(text, "none") == []


@pytest.mark.parametrize(
    ("text", "first_break"),
    [
        ('{"a": 1,}', "}"),
        ('{"a": 1 "b": 2}', '"b"'),
        ("{'a': 1}", "'"),
        ('{"a": True}', "True"),
        ('{"a": string}', "string"),
        ('{"a": 01}', "01"),
        ('{"a": [1, 2}', "}"),
        ('{"a": 1}}', "}"),
        ('{"a": 1}\n{"a"; 2}\n{"a": 3}', ";"),
        ('Sure:\n```json\n{"a" = 1}\n```\nDone.', "="),
        ('```json\n{ "a": 1, b: 2 }\n```', "b"),
        ('Here is the JSON:\n\n{"a": 1,, "b": 2}', ","),
        ('<think>\nEasy.\n</think>\n{"a": 1]', "]"),
        ('{"a" 1}', "1"),
    ],
)
def test_the_first_break_in_json(text, first_break):
    assert marked(text, "broken-json") == [first_break]
    assert not examine(text).is_cut_off


def test_json_cut_off_anywhere():
    whole = json.dumps({"a": [-1.5e-9, True, None, 'é"\n'], "b": {"c": False}})
    for length in range(2, len(whole)):
        assert examine(whole[:length]).is_cut_off, whole[:length]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(max_size=9),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=9), inner),
        max_leaves=12,
    )
)
def test_valid_json_is_never_broken(value):
    assert examine(json.dumps({"value": value})).kind != "broken-json"


@pytest.mark.parametrize("salad", [SALAD, SALAD.title(), SALAD.replace("ing ", "ing,\n", 2)])
@pytest.mark.parametrize("ending", ["", ". That is all."])
def test_salad(salad, ending):
    assert marked(f"Rivers shape the land. {salad}{ending}", "word-salad") == [salad]


@pytest.mark.parametrize(
    "text",
    [
        "It returns:\n{'ok': True, 'sizes': (1, 2)}",
        'Try this:\n```\n{"debug": False, "level": None}\n```',
        "```\n[{'id': 1}, {'id': 2}]\n```",
        "```\n{1: 'one', 2: 'two'}\n```",
        "{Aside: this is only a guess.} The answer is four.",
        " ".join(f"#{word}" for word in SALAD.split()),
        "Tags for your post: " + " ".join(f"#{word.title()}Life" for word in SALAD.split()),
        "Here is a conversation at a bakery.\n\nUser: Any rye?\nAssistant: Two loaves.",
        "Claro, aquí tienes un diálogo.\n\nUser: Hola\nAssistant: Buenas",
        "## At the vet\n\nUser: My cat sneezes.\nAI: Since when?",
        "Assistant: How can I help?\nUser: I lost my key.\nAssistant: Let us find it.",
    ],
)
def test_what_was_asked_for(text):
    assert marked(text, "none") == []


def test_a_python_dict_where_json_was_promised():
    assert marked("Here is the JSON:\n```\n{'a': 1}\n```", "broken-json") == ["'"]
