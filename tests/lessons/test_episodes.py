"""The lessons must really happen: each claim that an episode makes is checked here."""

import math

import pytest

from helpers import text_of, tokens_of
from playable.engine.loops import find_loop
from playable.errors import BadInput
from playable.lessons import (
    bending_bars,
    doom_loop,
    harsh_penalty,
    index,
    lists_and_code,
    penalty_slider,
)
from playable.lessons.kit import inspector
from playable.lessons.kit.episode import distinct_words, greedy
from playable.lessons.kit.lines import well_formed
from playable.lessons.kit.railmap import rail_map
from playable.text.formats import FORMATS
from playable.text.story import shipped

REFRAIN = "The keeper climbs the stairs and lights the lamp. "
ESCAPE = (
    "Then the beam sweeps the bay. Below the cliff the tide covers the sand. Soon the wind shakes "
    "the door while the rain beats the glass. Fog hides"
)


def at(penalty, length=64, opening="the keeper"):
    return greedy(penalty_slider.LESSON.state(opening=opening), penalty, length).finish()


def test_episode_1_shows_at_least_three_laps_and_episode_2_starts_the_same():
    first = doom_loop.LESSON.view()["run"]
    assert max(token.get("lap", 0) for token in first["tokens"]) >= 3
    assert len(first["tokens"]) == 64
    assert first["tokens"] == penalty_slider.result(penalty_slider.LESSON.state())["run"]["tokens"]


def test_the_ring_closes_at_the_step_when_a_state_comes_round():
    before, then = (doom_loop.LESSON.view(step=step) for step in (9, 10))
    assert (before["map"]["closed"], then["map"]["closed"]) == (False, True)
    assert "every state is new" in before["caption"]["text"]
    assert "for ever" in then["caption"]["text"]
    assert then["map"]["route"][10] == (0, 1.0)


def test_every_opening_ends_in_a_ring_that_it_never_leaves():
    story = shipped("lighthouse")
    for word in story.words:
        run = at(1, 300, word).run
        rails = rail_map(story, tuple(run.prompt))
        assert run.tokens[rails.closes :] == run.tokens[rails.joins : -len(rails.ring)]


def test_the_story_lights_the_places_that_taught_a_step():
    story = doom_loop.LESSON.view(step=1)["story"]
    lit = [[shown.lower() for _, shown in story["pieces"][a : b + 1]] for a, b in story["lit"]]
    assert lit == [["the", "keeper", "climbs"]] * 3 + [["the", "keeper", "smiles"]]
    assert "3 times out of 4" in story["note"]


def test_the_loop_survives_1_05_and_is_gone_from_1_20_to_2_00():
    assert find_loop(at(1.05).run.tokens)
    assert not any(find_loop(at(hundredths / 100).run.tokens) for hundredths in range(120, 201))
    assert distinct_words(at(1.2)) >= 2 * distinct_words(at(1.0))


def test_any_penalty_above_1_gets_out_at_last_and_a_larger_one_sooner():
    def leaves(penalty):
        steps = at(penalty, 600).run.steps
        return next(i for i, step in enumerate(steps) if step.token != step.unpenalised)

    assert leaves(1.01) > leaves(1.05) > leaves(1.2) > leaves(2)


def test_the_strip_and_the_equal_frequency_penalty_agree_with_the_runs():
    view = penalty_slider.LESSON.view(penalty=1.2)
    ((low, high),) = view["range"]["bands"]["spans"]
    assert low == 1 and find_loop(at(high).run.tokens) and not find_loop(at(high + 0.01).run.tokens)
    assert [1.2, distinct_words(at(1.2))] in view["range"]["series"][0]["points"]
    assert view["equal"]["text"].endswith(f"{math.log(1.2):.2f}.")


def test_bars_lose_to_the_others_and_the_ticks_never_move():
    fresh, used = (bending_bars.LESSON.view(used=text)["run"]["rows"] for text in ("", "keeper"))
    assert [row["before"] for row in fresh] == [row["before"] for row in used]
    assert sum(row["after"] for row in used) == pytest.approx(1, abs=1e-3)
    bars = bending_bars.Bars(bending_bars.LESSON.state(used="keeper"))
    gains = [
        ratio for token, ratio in enumerate(bars.after / bars.before) if token not in bars.used
    ]
    assert gains == pytest.approx([gains[0]] * len(gains)) and gains[0] > 1


def test_the_winner_changes_when_the_caption_says_it_will():
    captions = [bending_bars.LESSON.view(used="keeper " * n)["caption"]["text"] for n in (2, 4, 5)]
    assert "3 times more and “years” takes over" in captions[0]
    assert "changed" not in captions[1]
    assert "The winner changed: “years”" in captions[2]


def test_a_harsh_penalty_eats_the_word_the_and_does_it_late():
    view = harsh_penalty.LESSON.view()
    gentle, harsh = (tokens_of(view[name]) for name in ("gentle", "harsh"))
    assert len(gentle) == len(harsh) == 96
    assert gentle[48:].count("the") >= 8
    assert harsh[48:].count("the") <= gentle[48:].count("the") / 4
    assert harsh[:24].count("the") >= gentle[:24].count("the") - 1
    assert view["top"]["series"][2]["points"][-1] == [96, harsh.count("the")]
    assert "keeper" in view["hero"]["title"]
    for rarer in ("small", "hero"):
        _, when_gentle, when_harsh = (line["points"][-1][1] for line in view[rarer]["series"])
        assert when_harsh > when_gentle


def test_snapshots_english_when_gentle_and_a_telegram_when_harsh():
    view = harsh_penalty.LESSON.view(penalty=1.2)
    english = (
        f"{REFRAIN * 2}{ESCAPE} the moon. Beyond the reef the waves toss the ferry, but the "
        "captain spots the glow, turns the wheel, finds the harbor. Bells wake the village. Now "
        "the baker warms the bread as the children carry the blankets down the hill"
    )
    assert text_of(view["gentle"]) == text_of(view["run"]) == english
    assert text_of(view["harsh"]) == (
        f"{REFRAIN}{ESCAPE}, but keeper climbs the stairs and lights lamp. Then, turns keeper "
        "smiles. Tonight moon. Beyond reef waves toss ferry, but captain spots glow, turns wheel, "
        "finds harbor. Bells wake village. Now baker warms bread as children carry blankets down "
        "hill. When sun touches roof cat takes"
    )


def test_an_opened_word_shows_what_it_displaced_with_the_steps_own_sum():
    detail = inspector.inspect(at(1.2), 18)["detail"]
    assert detail["verdict"] == "The penalty forced “then”. Without it, this step picks “the”."
    assert "was used 6 times" in detail["sums"][0] and "÷ 1.20⁶" in detail["sums"][0]
    assert max(detail["rows"], key=lambda row: row["after"])["won"]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("penalty", "repair", "least", "most"),
    [(1, "none", 0.95, 1), (2, "none", 0, 0.55), (2, "window", 0.9, 1), (2, "exempt", 0.9, 1)],
)
def test_formats_break_and_are_repaired_over_200_seeds(name, penalty, repair, least, most):
    state, form = (
        lists_and_code.LESSON.state(format=name, penalty=penalty, repair=repair),
        FORMATS[name],
    )
    runs = (lists_and_code.write(state.but(seed=seed)).finish() for seed in range(200))
    assert least <= sum(well_formed(run, form) for run in runs) / (200 * form.lines) <= most


def test_lines_that_were_never_begun_count_against_a_run():
    view = lists_and_code.result(lists_and_code.LESSON.state(penalty=2))
    good = view["run"]["verdicts"].count(None)
    assert len(view["run"]["verdicts"]) < 20 and "never written" in view["run"]["note"]
    assert view["meters"]["items"][0]["value"] == f"{good} of 20"


def test_an_unknown_opening_gets_a_suggestion():
    with pytest.raises(BadInput, match="Try “keeper”") as refusal:
        doom_loop.LESSON.view(opening="the keper")
    assert refusal.value.field == "opening"


def test_the_map_counts_the_laps_that_the_text_shows():
    view = doom_loop.LESSON.view(opening="still the")
    laps = max(token.get("lap", 0) for token in view["run"]["tokens"])
    assert view["map"]["headline"] == f"{laps} laps"


def test_home_says_when_the_penalty_does_more_than_end_the_loop():
    mild, harsh = (index.LESSON.view(penalty=penalty) for penalty in (1.2, 2.0))
    assert "led the way out" in mild["caption"]["text"]
    forced = sum("instead" in token for token in harsh["run"]["tokens"])
    assert f"forced {forced} tokens" in harsh["caption"]["text"]
