import json
import math

import pytest

from helpers import assert_refused, tokens_of
from playable.lessons import doom_loop


def test_the_default_is_episode_1(command):
    code, out, _ = command("generate", "--json")
    result = json.loads(out)
    assert code == 0
    assert result["tokens"] == tokens_of(doom_loop.LESSON.view()["run"])
    assert len(result["ids"]) == 64
    assert (result["loop"]["start"], result["loop"]["period"]) == (0, 10)
    assert command("generate")[1] == result["text"] + "\n"


def test_flags_and_the_equal_link_agree(command):
    flags = command("generate", "--penalty", "1,2", "--prompt", "Fog hides", "--json")
    link = command(
        "generate", "--link", "penalty-slider.html#penalty=1.2&opening=fog+hides", "--json"
    )
    assert flags == link
    assert json.loads(flags[1])["loop"] is None


def test_a_story_can_keep_its_lines(command, tmp_path):
    (story := tmp_path / "song.txt").write_text(
        "row the boat\nrow the boat\ngently down the stream\n"
    )
    assert (
        "\n" in json.loads(command("generate", "--story", story, "--lines", "--json")[1])["tokens"]
    )
    assert "\n" not in json.loads(command("generate", "--story", story, "--json")[1])["tokens"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--length", "2001"], ["--length", "2000"]),
        (["--penalty", "nan"], ["--penalty", "number"]),
        (["--penalty", "0"], ["--penalty"]),
        (["--prompt", "the keper"], ["keper", "keeper"]),
        (["--story", "nowhere.txt"], ["nowhere.txt"]),
        (["--link", "nowhere.html"], ["doom-loop"]),
        (["--link", "bending-bars.html"], ["writes no text"]),
        (["--link", "index.html", "--seed", "3"], ["--seed"]),
        (["--colour"], ["--help"]),
        (["--engine", "llama"], ["llama.cpp"]),
        (["--set", "top_k=3"], ["--engine"]),
        (["--engine", "vllm", "--set", "top_k"], ["KEY=VALUE"]),
        (["--engine", "vllm", "--set", "top_k=many"], ["whole number"]),
        (["--engine", "vllm", "--penalty", "1.2"], ["--set"]),
        (["--engine", "ollama", "--set", "repetition_penalty=1.2"], ["repeat_penalty"]),
        (["--engine", "transformers", "--set", "num_beams=9"], ["8"]),
    ],
)
def test_bad_input_names_the_cause(command, arguments, words):
    assert_refused(command("generate", *arguments), *words)


def test_an_engine_takes_its_own_settings_and_samples_by_seed(command):
    def ids(*arguments):
        return json.loads(command("generate", "--json", *arguments)[1])["ids"]

    greedy = ["--engine", "llama.cpp", "--set", "temperature=0", "--set", "repeat_last_n=-1"]
    assert ids(*greedy, "--set", f"frequency_penalty={math.log(1.3)}") == ids("--penalty", "1.3")
    assert ids("--engine", "transformers") == ids()
    assert ids("--engine", "vllm") == ids("--engine", "vllm", "--seed", "0")
    assert ids("--engine", "vllm") != ids("--engine", "vllm", "--seed", "1")
    assert ids("--engine", "transformers", "--set", "num_beams=3") != ids()
    dry = [*greedy, "--set", "dry_multiplier=0.8"]
    assert ids(*dry) != ids(*dry, "--set", 'dry_sequence_breakers=["e"]')


def test_a_run_with_every_token_banned_stops_and_says_so(command):
    ban = ["--engine", "transformers", "--set", "no_repeat_ngram_size=1"]
    code, out, err = command("generate", *ban, "--length", "500", "--json")
    assert (code, len(json.loads(out)["ids"])) == (0, 96)
    assert "every token is banned" in err
