import json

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
    (story := tmp_path / "song.txt").write_text("row the boat\nrow the boat\ndown the stream\n")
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
    ],
)
def test_bad_input_names_the_cause(command, arguments, words):
    assert_refused(command("generate", *arguments), *words)
