"""The map of cures: its arithmetic, its recording, and what is said about it elsewhere."""

import hashlib

import pytest

from playable.configs.checker import Report
from playable.diagnosis.case import Case
from playable.diagnosis.remedies import for_a_loop
from playable.engine.profiles import PROFILES
from playable.lessons.check.evidence import EVIDENCE
from playable.lessons.links import read_link
from playable.lessons.why_loops import LESSON, contest, cures, trials
from playable.lessons.why_loops.contest import CURES, POINTS, interval, recorded
from playable.lessons.why_loops.prompts import LONG, OPENINGS, SHORT, TASKS
from playable.models import host
from playable.models.catalog import SMALL

AT = cures.facts()["at"]
(GREEDY,) = AT["none"]


def test_every_point_has_a_text_for_every_prompt():
    assert list(recorded()) == POINTS
    assert (len(set(OPENINGS)), len(set(SHORT)), len(set(LONG))) == (30, 30, 13)
    assert {(len(x.openings), len(x.tasks)) for x in recorded().values()} == {(30, 43)}


def test_released_links_open_the_same_prompts_and_points():
    released = repr([OPENINGS[:30], [task[:2] for task in TASKS[:30]], [*map(cures.label, POINTS)]])
    assert hashlib.sha256(released.encode()).hexdigest()[:12] == "bfa2a14ddbf2"


@pytest.mark.parametrize(("count", "total"), [(0, 30), (14, 30), (30, 30), (81, 263)])
def test_an_interval_ends_where_the_count_is_just_plausible(count, total):
    for end in interval(count, total):
        assert (count - total * end) ** 2 == pytest.approx(
            1.96**2 * total * end * (1 - end), abs=1e-9
        )


def test_only_a_loop_at_the_end_counts():
    model = host.load(SMALL.name)
    lap, other = model.encode(" on and"), model.encode(" then it stopped")
    assert trials.text_of(model, [*other, *lap * 3])[:3] == (
        " then it stopped",
        " on and" * 3,
        False,
    )
    assert not trials.text_of(model, [*other, *lap * 2]).loop
    assert not trials.text_of(model, [*lap * 3, *other]).loop
    assert trials.text_of(model, [*other, *model.ends])[:3] == (" then it stopped", "", True)


def test_each_point_opens_the_texts_that_it_counts():
    spots = [spot for _, row in cures.prices(LESSON.state())["prices"]["rows"] for spot in row]
    assert len(spots) == len(POINTS)
    for spot in spots:
        state = LESSON.state(**spot["sets"])
        stories = [cures.story(state.but(story_prompt=n))["story_trial"] for n in range(1, 31)]
        tasks = [cures.task(state.but(copy_prompt=n))["copy_trial"] for n in range(1, 44)]
        loops, lost = [bool(x["text"][1]) for x in stories], [x["mark"] == "wrong" for x in tasks]
        opened = [loops, lost[:30], lost[30:]]
        assert (stories[0]["failed"], tasks[0]["failed"]) == (loops, lost)
        counted = [(x["count"], x["total"]) for x in spot["shares"].values()]
        assert counted == [(sum(each), len(each)) for each in opened]


def test_what_the_page_says_of_the_map():
    def failures(at):
        return at["loops"] + at["short"] + at["long"]

    assert GREEDY["short"] == GREEDY["long"] == 0 and GREEDY["loops"] >= 10
    assert all(AT[id][-1]["short"] and AT[id][-1]["long"] for id in CURES), "each has a price"
    assert all(AT[id][-1]["loops"] < GREEDY["loops"] / 4 for id in CURES)
    quoted = [CURES[id].strengths[1] for id in ("temperature", "repetition", "frequency")]
    assert quoted == [0.7, 1.2, 0.3]
    assert [CURES[id].strengths[0] for id in ("repetition", "presence")] == [1.1, 0.5]
    assert AT["temperature"][1]["loops"] < GREEDY["loops"] / 4
    assert AT["temperature"][1]["short"] > 5 and AT["temperature"][2]["loops"] == 0
    assert AT["repetition"][1]["short"] > max(2 * AT["repetition"][0]["short"], len(SHORT) / 2)
    frequency, presence = AT["frequency"][1], AT["presence"][0]
    assert frequency["short"] <= 2 and frequency["long"] > len(LONG) / 2
    assert (
        presence["short"] == presence["long"] == 0 and 1 < presence["loops"] < GREEDY["loops"] / 4
    )
    others = [at for id in AT if id != "presence" for at in AT[id]]
    assert max(map(failures, AT["presence"][:2])) <= min(map(failures, others))
    for id in ("dry", "ngram"):
        assert AT[id][0]["loops"] == 0 and AT[id][0]["echoes"] > GREEDY["echoes"] / 2


def test_the_moments_on_a_long_task_show_it_lost_and_then_kept():
    views = [LESSON.view(**LESSON.moments()[number])["copy_trial"] for number in (14, 15)]
    assert [each["mark"] for each in views] == ["wrong", "repeat"]
    assert views[0]["prompt"] == views[1]["prompt"] in [task.prompt for task in LONG]


def test_the_checkers_cures_are_points_on_the_map_that_help():
    linked = set()
    for engine in PROFILES.values():
        brief = Case(config="temperature 0, max tokens 100", chosen=engine, kind="loop")
        for remedy in filter(None, for_a_loop(brief)):
            if remedy.topic.startswith("try-"):
                id, index = cures.point_in(read_link(EVIDENCE[remedy.topic])[1])
                cure, recipe = CURES[id], Report(remedy.code, engine).recipe
                on_the_map = {cure.knob: cure.strengths[index], **cure.others}
                assert {knob: recipe[knob] for knob in on_the_map} == on_the_map
                assert AT[id][index]["loops"] < GREEDY["loops"] / 2
                linked.add(id)
    assert linked == {"temperature", "presence", "frequency", "dry", "repetition", "ngram"}


def test_the_checkers_order_and_prices_follow_the_map():
    case = Case(config="llama-server -n 100", kind="loop")
    topics = [each.topic for each in for_a_loop(case) if each and each.topic.startswith("try-")]
    points = [cures.point_in(read_link(EVIDENCE[topic])[1]) for topic in topics]
    losses = [AT[id][index]["short"] + AT[id][index]["long"] for id, index in points]
    assert len(losses) == 4 and losses == sorted(losses)
    assert AT["frequency"][1]["long"] > len(LONG) / 2 and AT["dry"][0]["long"] > 0


@pytest.mark.large_model
def test_a_sample_of_the_recording_equals_live_runs(monkeypatch):
    """If this fails after a change to the engine or the prompts: python3 build.py record"""
    model, kept = host.load(contest.MODEL), list(recorded().values())
    monkeypatch.setattr(trials, "LENGTH", 40)
    recipes = [contest.recipe_at(point, model) for point in POINTS]
    for now, then in zip(trials.run_all(model, recipes, [7], [0, 20, 39]), kept, strict=True):
        assert now.tasks.items() <= then.tasks.items()
        assert "".join(then.openings[7][:2]).startswith("".join(now.openings[7][:2]))
    assert all(45 <= len(model.encode(task.needed)) <= 110 for task in LONG)
