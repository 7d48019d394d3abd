import pytest

from playable.exercises.catalog import EXERCISES, STARTER
from playable.exercises.marking import mark
from playable.exercises.program import Program

BAN = """h = list(h)
for i in range({stop}):
    if h[i:i + {n} - 1] == h[{start}:]: z[h[i + {n} - 1]] = {score}
return z"""


def ban(n="p", stop="len(h) - {n} + 1", start="len(h) - {n} + 1", score="-np.inf"):
    return BAN.format(n=n, stop=stop.format(n=n), start=start.format(n=n), score=score)


def marked(name, body):
    body = body.replace("\n", "\n    ")
    return mark(Program(f"import numpy as np\ndef {name}(z, h, p):\n    {body}"), name)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes_and_the_stub_is_told_kindly(name):
    assert mark(Program(EXERCISES[name].solution), name).status == "pass"
    stub = mark(Program(STARTER), name)
    assert (stub.status, "yet" in stub.message) == ("fail", True)
    assert mark(Program(""), name).status == "missing"


def test_the_starter_fits_a_phone():
    assert max(map(len, STARTER.splitlines())) <= 60
    assert Program(STARTER).defines("rule")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("presence", "z[h] -= p\nreturn z"),
        ("presence", "return [s - p * (t in h) for t, s in enumerate(z)]"),
        ("frequency", "return z - p * np.bincount(h, minlength=len(z))"),
        ("frequency", "np.subtract.at(z, h, p)\nh[:] = 0\nreturn z.astype(np.float32)"),
        ("repetition", "z[h] = np.where(z[h] < 0, z[h] * p, z[h] / p)\nreturn tuple(z)"),
        ("ngram_ban", ban()),
    ],
)
def test_any_right_style_passes(name, body):
    assert marked(name, body).status == "pass"


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("presence", "for t in h: z[t] -= p\nreturn z", "for each use"),
        ("presence", "z[h] += p\nreturn z", "adds"),
        ("presence", "z[h] -= p", "return logits"),
        ("presence", "z[h] -= 2\nreturn z", "should end as"),
        ("presence", "z[h] -= p\nh.max()\nreturn z", "history []"),
        ("presence", "if not h: return z\nz[h] -= p\nreturn z", "len(history) == 0"),
        ("presence", "if h: z[h] -= p\nreturn z", "len(history) == 0"),
        ("presence", "z[h[-64:]] -= p\nreturn z", "however old"),
        ("presence", "z[h[-1024:]] -= p\nreturn z", "however old"),
        ("presence", "z[h[h < 500]] -= p\nreturn z", "len(logits)"),
        ("frequency", "for t in h[-64:]: z[t] -= p\nreturn z", "however old"),
        ("frequency", "return z - p * np.bincount(h, minlength=50)[:50][:len(z)]", "len(logits)"),
        ("ngram_ban", "h = h[-512:]\n" + ban(), "however old"),
        ("frequency", "z[h] -= p\nreturn z", "only once"),
        ("frequency", "for t in h: z[t] += p\nreturn z", "adds"),
        ("repetition", "z[h] /= p\nreturn z", "divides a negative"),
        ("repetition", "for t in h: z[t] /= p\nreturn z", "divides a negative"),
        ("repetition", "for t in h: z[t] *= p if z[t] < 0 else 1 / p\nreturn z", "for each use"),
        ("repetition", "z[h] *= p\nreturn z", "multiplies a positive"),
        ("repetition", "z[h] *= p ** np.sign(z[h])\nreturn z", "swapped"),
        ("repetition", "z[h] -= p\nreturn z", "subtracts"),
        ("ngram_ban", ban(n="(p + 1)"), "too long"),
        ("ngram_ban", ban(n="(p - 1)"), "too short"),
        ("ngram_ban", ban(stop="len(h) - p"), "last phrase"),
        ("ngram_ban", ban(start="-(p - 1)"), "size of 1"),
        ("ngram_ban", ban(score="-1e9"), "-math.inf"),
    ],
)
def test_each_mistake_is_named(name, body, words):
    result = marked(name, body)
    assert result.status == "fail"
    assert words in result.message


@pytest.mark.parametrize(
    "wrapping",
    [
        '"""Mine."""\nfrom __future__ import annotations\nimport copy, typing\n{}',
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int\n{}",
        "def helper(x: List[np.ndarray]): pass\n{}",
        "%pip install numpy\nif True:\n    !ls\n{}",
        "get_ipython().system('pip install numpy')\n{}",
        "n = 2\nx = (5\n%n)\nassert x == 1\n{}",
        "```python\n{}```",
        "Here's my answer:\r\n```py\r\n{}```\r\nI hope it's right!",
        "if True:\n\xa0\xa0pass\n{}",
    ],
)
def test_what_surrounds_right_code_does_not_fail_it_or_move_its_lines(wrapping):
    right = EXERCISES["presence"].solution
    assert mark(Program(wrapping.format(right)), "presence").status == "pass"
    for slip in ("return 1 / 0", "return ="):
        wrong = mark(Program(wrapping.format(right.replace("return logits", slip))), "presence")
        assert wrong.line == wrapping.partition("{}")[0].count("\n") + 4


def test_the_case_is_the_smallest():
    case = marked("frequency", "z[h] -= p\nreturn z").case
    assert (case.history, case.expected, case.got) == ([0, 0], [-1, -2, 1], [1, -2, 1])
    assert len(marked("frequency", "for t in h[-9:]: z[t] -= p\nreturn z").case.history) == 10
