"""One module for each page. Its LESSON turns the state of the controls into a view.

What the lessons share is in `kit`.
"""

from importlib import import_module

from playable.lessons.kit.lesson import Lesson


def lesson_for(page: str) -> Lesson:
    """The lesson behind a page, such as "doom-loop"."""
    lesson: Lesson = import_module(module_for(page)).LESSON
    return lesson


def module_for(page: str) -> str:
    return f"{__name__}.{page.replace('-', '_')}"
