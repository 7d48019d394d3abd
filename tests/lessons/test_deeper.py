"""What the three pages on real rules claim."""

import pytest

from helpers import text_of, tokens_of
from playable.lessons import phrases, pipeline, three_penalties


def column(view, index):
    return [row[index] for row in view["run"]["rows"]]


def heights(chart):
    return {line["name"].split()[0]: [y for _, y in line["points"]] for line in chart["series"]}


def test_the_cat_example_flips_its_winner_unless_the_token_is_confident():
    view = three_penalties.LESSON.view()
    assert column(view, 1) == ["3", "2", "1", "0", "0"]
    assert [cell["text"] for cell in column(view, 3)] == ["1.70", "1.80", "1.60", "1.50", "1.00"]
    assert [cell["now"] for cell in column(view, 5)] == [
        "23.1%",
        "25.6%",
        "20.9%",
        "18.9%",
        "11.5%",
    ]
    assert "“sat” gained" in view["caption"]["text"]
    confident = three_penalties.LESSON.view(**view["examples"]["items"][1]["set"])
    assert column(confident, 3)[0]["text"] == "8.50" and column(confident, 5)[0]["won"]


def test_only_frequency_grows_and_only_repetition_cares_about_zero():
    view = three_penalties.LESSON.view(shift=-6)
    assert {name for name, cuts in heights(view["growth"]).items() if len(set(cuts[1:])) > 1} == {
        "frequency"
    }
    assert {name for name, ys in heights(view["shifted"]).items() if len(set(ys)) > 1} == {
        "repetition"
    }
    assert all(move["to"] < move["from"] < move["divided"] for move in view["line"]["moves"])


def test_the_once_only_rules_get_out_and_relapse():
    view = three_penalties.LESSON.view()
    verdicts = [view[f"{rule}_verdict"]["text"] for rule in ("repetition", "presence", "frequency")]
    assert ["relapses" in text for text in verdicts] == [True, True, False]
    assert verdicts[2].startswith("No loop")


def test_the_penalty_moves_tokens_out_of_and_into_both_filters_but_never_edits_the_model():
    cards = pipeline.LESSON.view()["run"]["cards"]
    assert cards[3]["note"] == "The penalty pushed “the” out and let “purred” in."
    top_p = pipeline.LESSON.view(top_k=5)["run"]["cards"][4]
    assert "pushed “the” out and let" in top_p["note"]
    assert cards[0] == pipeline.LESSON.view(frequency=2, temperature=0.1)["run"]["cards"][0]


def test_the_order_changes_what_survives():
    late = pipeline.LESSON.view(order="top_k top_p min_p temperature frequency")
    assert "“the”" in late["caption"]["text"]
    assert "“the”" not in pipeline.LESSON.view()["caption"]["text"]


def test_a_low_temperature_strengthens_the_penalty():
    shares = heights(pipeline.LESSON.view()["heat"])
    losses = [before - after for before, after in zip(shares["no"], shares["with"], strict=True)]
    assert losses == sorted(losses, reverse=True)


@pytest.mark.parametrize("window", [*range(10), 16, 32, 80])
def test_a_window_shorter_than_the_loop_lets_it_back(window):
    view = pipeline.what_is_seen(pipeline.LESSON.state(window=window))
    assert ("the loop of 10 tokens is back" in view["window"]["text"]) == (window < 10)
    assert view["strip"]["penalty"] == min(window, len(view["strip"]["tokens"]))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({}, "The cause is whether the prompt counts."),
        ({"right": "transformers"}, "The cause is the frequency penalty."),
        ({"right": "ollama"}, "agree on all 64 tokens."),
    ],
)
def test_two_engines_part_for_a_named_cause(values, cause):
    view = pipeline.LESSON.view(**values)
    assert view["parting"]["text"].endswith(cause)
    if (index := view["left"]["differs"]) is not None:
        left, right = tokens_of(view["left"]), tokens_of(view["right"])
        assert left[:index] == right[:index] and left[index] != right[index]


@pytest.mark.parametrize("size", range(2, 9))
def test_the_ban_keeps_its_guarantee(size):
    run = phrases.write("ban", phrases.LESSON.state(ngram=size)).finish().run
    assert phrases.longest_repeat([*run.prompt, *run.tokens]) < size


def test_what_each_phrase_rule_breaks():
    story, shopping = phrases.LESSON.view(), phrases.LESSON.view(text="list", ngram=2, dry=3)
    assert tokens_of(story["run"])[40:].count("the") * 3 < tokens_of(story["dry"])[40:].count("the")
    assert "The keeper climbs the stairs the the" in text_of(story["dry"])
    assert sum(line.startswith("buy") for line in text_of(shopping["ban"]).split("\n")) == 1
    assert "Repeated lines: 0" not in shopping["dry_caption"]["text"]


def test_a_penalty_changes_the_best_beam():
    view = phrases.LESSON.view()
    assert "The keeper climbs" in view["free"]["beams"][0]["text"]
    assert "Then the beam" in view["penalised"]["beams"][0]["text"]
    assert [sum(node["best"] for node in level) for level in view["free"]["levels"]] == [1] * 10
