"""The notebook that the site offers, run cell by cell."""

import ast
import json
import re

import pytest

import playable
from playable import paths
from playable.models.catalog import SMALL
from playable.models.host import download

CELLS = json.loads((paths.SITE / "your-rule.ipynb").read_text("utf-8"))["cells"]


def run(*skipped):
    """The notebook's names, and the HTML of each cell that ends in something to show."""
    names, shown = {}, []
    for cell in CELLS:
        if cell["cell_type"] == "code" and not {*cell["metadata"].get("tags", ())} & {*skipped}:
            tree = ast.parse("".join(cell["source"]))
            last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, cell["id"], "exec"), names)
            if last:
                shown.append(eval(ast.unparse(last), names)._repr_html_())
    return names, shown


def test_its_rule_escapes_on_the_toy_and_the_chances_move(capsys):
    _, (html,) = run("install", "map", "transformers")
    assert 'class="escape"' in html
    rows = re.findall(r"(\d+)% → +(\d+)%", capsys.readouterr().out)
    assert len(rows) == 4 and max(int(before) - int(after) for before, after in rows) > 20


@pytest.mark.transformers
def test_it_runs_to_the_end_and_transformers_writes_what_our_engine_does(tmp_path, monkeypatch):
    (tmp_path / SMALL.maker).mkdir()  # a folder of the model's name comes before the hub
    (tmp_path / SMALL.maker / SMALL.name).symlink_to(download(SMALL))
    monkeypatch.chdir(tmp_path)
    names, (_, drawn) = run("install")
    assert "Your rule" in drawn
    prompt = names["tokenizer"].decode(names["batch"]["input_ids"][0])
    ours = playable.generate(names["rule"], model=SMALL.name, prompt=prompt, length=48)
    assert names["ids"][0].tolist() == ours.prompt_ids + ours.ids
