"""The types that a state declares are those of the controls."""

from typing import get_type_hints

from playable.builder.pages import read_pages
from playable.lessons import lesson_for
from playable.page.state import State


def test_each_declared_name_is_a_control_and_is_read_as_its_type():
    declared, seen = get_type_hints(State), set()
    for page in read_pages():
        for control in (c for c in lesson_for(page.name).controls if c.name in declared):
            if (page.name, control.name) == ("pipeline", "prompt"):
                continue  # a switch there, which is read with `has`
            value = control.read("1" if control.kind == "switch" else control.write(control.usual))
            assert type(value) is declared[control.name], (page.name, control.name)
            seen.add(control.name)
    assert seen == declared.keys()
