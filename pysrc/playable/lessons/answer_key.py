"""The answer key prints the worksheet's view with its blanks filled in."""

from playable.lessons.worksheet import LESSON

__all__ = ["LESSON"]
