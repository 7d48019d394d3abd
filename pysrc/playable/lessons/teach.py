"""The teacher's page has no toy. Its plans quote the episodes' own guides."""

from playable.lessons import lesson_for
from playable.lessons.kit.lesson import Lesson, Part, State, View
from playable.models.experiments import link_to

EPISODES = ["doom-loop", "penalty-slider", "bending-bars", "harsh-penalty", "lists-and-code"]


def guides(_: State) -> View:
    """Each episode's question, challenge and moments, so that the plan never drifts from them."""
    parts = {page: lesson_for(page).parts[-1] for page in EPISODES}
    return {page: part.answer(lesson_for(page).state())["guide"] for page, part in parts.items()}


def experiment(_: State) -> View:
    return {"copying": {"link": link_to("Copy a number")}}


LESSON = Lesson([], [Part(guides), Part(experiment)])
