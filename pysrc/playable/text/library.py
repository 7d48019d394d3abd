"""The texts that a page can train on: the shipped ones, and the visitor's own."""

from playable.errors import BadInput
from playable.text.story import Story, shipped

TITLES = {
    "lighthouse": "The lighthouse",
    "song": "A song with a chorus",
    "spanish": "La ventana (Spanish)",
    "japanese": "港の猫 (Japanese)",
    "own": "Your own text",
}
KEEPS_LINES = {"song"}


class Library:
    own: Story | None = None  # the lab's reader puts it here

    def story(self, name: str) -> Story:
        if name != "own":
            return shipped(name, name in KEEPS_LINES)
        if not self.own:
            raise BadInput(
                "That run is on a text that is not on this device. Add the text in the lab."
            )
        return self.own


LIBRARY = Library()
