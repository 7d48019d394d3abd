"""The bets, the challenges, the last puzzle and the answer key."""

from collections import Counter

import pytest

from helpers import text_of
from playable.lessons import finish, lesson_for, lists_and_code, worksheet
from playable.lessons.lists_and_code.guide import good_lines
from playable.paths import STORIES
from playable.text.formats import FORMATS

SLIDER = [n / 100 for n in range(100, 201)]


def judged(page, **values):
    lesson = lesson_for(page)
    return lesson.on_request[0].answer(lesson.state(**values))["verdict"]["solved"]


@pytest.mark.parametrize(
    ("page", "right", "played"),
    [
        ("doom-loop", "same", {"step": 16}),
        ("penalty-slider", "later", {"penalty": 1.05}),
        ("bending-bars", "rises", {"used": "keeper"}),
        ("harsh-penalty", "the", {"penalty": 1.9}),
        ("lists-and-code", "json", {"penalty": 1.4, "format": "json"}),
    ],
)
def test_a_bet_is_open_where_the_route_meets_its_toy_and_playing_settles_it(page, right, played):
    lesson = lesson_for(page)
    view = lesson.view(**lesson.start)
    assert view["quiz"]["bet"]["right"] == right and right in view["quiz"]["bet"]["options"]
    assert "settled" not in view and "settled" in lesson.view(**{**lesson.start, **played})
    assert all(each.get("mark") != "harm" for each in view["run"].get("tokens", []))
    assert not judged(page, **lesson.start)


def test_the_format_that_wins_the_bet_is_the_weakest_with_other_dice_too():
    state = lists_and_code.LESSON.state(penalty=1.4)
    kept = {
        name: sum(good_lines(state.but(format=name, seed=seed)) for seed in range(30)) / form.lines
        for name, form in FORMATS.items()
    }
    assert min(kept, key=kept.get) == "json"


@pytest.mark.parametrize(
    ("page", "values", "solved"),
    [
        ("doom-loop", {"step": 64}, False),
        ("doom-loop", {"typed": "1" * 8 + "2" + "1" * 5}, False),
        ("doom-loop", {"typed": "1" * 18 + "2"}, False),
        ("doom-loop", {"typed": "1" * 18 + "21111"}, True),
        ("penalty-slider", {"opening": "then the", "penalty": 1.3}, False),
        ("bending-bars", {"used": "keeper keeper", "penalty": 2}, True),
        ("bending-bars", {"used": "keeper keeper", "penalty": 1.3}, False),
        ("bending-bars", {"used": "keeper " * 6, "penalty": 1.3}, False),
        ("bending-bars", {"context": "climbs the", "penalty": 2}, False),
        ("lists-and-code", {"penalty": 2, "format": "code"}, False),
        ("lists-and-code", {"penalty": 1.2, "repair": "exempt"}, False),
        ("lists-and-code", {"penalty": 2, "format": "code", "repair": "exempt"}, True),
        ("lists-and-code", {"penalty": 2, "repair": "window"}, True),
    ],
)
def test_a_challenge_tests_its_idea(page, values, solved):
    assert judged(page, **values) == solved


def test_any_moderate_penalty_that_repeats_no_sentence_solves_episode_2():
    for penalty in SLIDER:
        text = text_of(lesson_for("penalty-slider").view(penalty=penalty)["run"])
        most = max(Counter(each.strip() for each in text.split(".")).values())
        assert judged("penalty-slider", penalty=penalty) == (most == 1 and penalty < 1.5)
    assert judged("penalty-slider", penalty=1.3)


def test_episode_4_is_solved_on_a_stretch_of_the_slider_but_at_neither_end():
    solved = [each for each in SLIDER if judged("harsh-penalty", penalty=each)]
    assert len(solved) >= 10 and solved[0] > 1.15 and solved[-1] < 2


def puzzle(**values):
    return finish.result(finish.LESSON.state(**values))


def test_the_last_puzzle_can_be_solved_but_by_no_extreme_and_not_without_a_window():
    view = puzzle(**finish.SOLUTION)
    story = " ".join((STORIES / "lighthouse.txt").read_text("utf-8").split())
    items = (STORIES / "shopping-list.txt").read_text("utf-8").splitlines()
    assert view["goals"]["solved"] and text_of(view["run"]) in story
    assert sum(line in items for line in text_of(view["list"]).splitlines()) == 20
    extremes = [(each, window) for each in SLIDER for window in (1, 100)]
    extremes += [(1, window) for window in range(1, 101)]
    assert not any(puzzle(penalty=p, window=w)["goals"]["solved"] for p, w in extremes)


def test_the_key_to_the_step_by_hand_is_what_a_pencil_gives():
    step = worksheet.facts()["step"]
    assert step["rows"] == [
        ["keeper", "61%", 2, f"{61 / 4}%", "28%"],
        ["years", "20%", 0, "20.00%", "37%"],
        ["all other words", "19%", 0, "19.00%", "35%"],
    ]
    assert (step["total"], step["winner"]) == ("54.25%", "years")
