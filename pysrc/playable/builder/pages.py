"""From site/pages/*.md to HTML. A page is Markdown with slots for its controls and figures."""

import base64
import hashlib
import inspect
import json
import pkgutil
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jinja2
import markdown
import yaml
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from playable import paths
from playable.builder.bundles import Bundles, prerender
from playable.engine.rules import KNOBS, RULES
from playable.lessons import lesson_for
from playable.lessons.links import write_link
from playable.lessons.real_model.excerpts import excerpt

# Runs before the first paint, so that a chosen theme never flashes (see ui/state/storage.ts),
# and nor do the built figures under a link to another state. It is ES5, for it also turns
# away old browsers: `toSorted` came last to Chrome and Firefox, `DecompressionStream` to Safari.
EARLY_SCRIPT = (
    "(function(d){"
    'if(![].toSorted||!window.DecompressionStream){d.outdated=1;d.engine="failed"}'
    "else if(/=/.test(location.hash))d.elsewhere=1;"
    'try{d.theme=JSON.parse(localStorage["playable.v1.theme"])}catch(e){}'
    "})(document.documentElement.dataset)"
)


@dataclass(frozen=True)
class Page:
    name: str
    body: str
    title: str
    description: str
    group: str  # home, episodes, finish, deeper, tools or print
    order: int
    lede: str = ""
    takeaway: str = ""
    script: str = "episode"  # a file in site/ui/entries
    lecture: int = 0  # its place on the second clicker route, if it has one
    embed_height: int = 640  # of its frame, in a column 760 px wide
    sandboxed: bool = False  # it runs the visitor's code, so it gets a Python of its own
    hosts: Sequence[str] = ()  # other sites that it may download from

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    @property
    def entrance(self) -> str:
        """The link that the site's own route takes, to meet a toy at its beginning."""
        return write_link(self.name, lesson_for(self.name).start)

    @property
    def is_core(self) -> bool:
        return self.group in ("home", "episodes", "finish")


def read_pages() -> list[Page]:
    pages = []
    for path in (paths.SITE / "pages").glob("*.md"):
        _, head, body = path.read_text("utf-8").split("---\n", 2)
        pages.append(Page(path.stem, body, **yaml.safe_load(head)))
    return sorted(pages, key=lambda page: page.order)


def source(name: str) -> Markup:
    """A function's code, such as "engine.scores.best", straight from the file that runs."""
    code = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(f"playable.{name}")))
    marked = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup('<pre class="code" tabindex="0"><code>{}</code></pre>').format(Markup(marked))


def security_policy(page: Page, offline: bool) -> str:
    own = "'self' file:" if offline else "'self'"
    early = base64.b64encode(hashlib.sha256(EARLY_SCRIPT.encode()).digest()).decode()
    return (
        f"default-src {own}; connect-src {' '.join([own, *page.hosts])}; "
        f"script-src {own} 'wasm-unsafe-eval' 'sha256-{early}'; "
        "worker-src 'self' blob: data:; "
        f"style-src {own} 'nonce-editor'; "
        "style-src-attr 'unsafe-inline'; object-src 'none'; "
        "base-uri 'none'; form-action 'none'"
    )


def as_script_data(data: object) -> Markup:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


def to_html(text: str) -> Markup:
    return Markup(markdown.markdown(text, extensions=["extra", "smarty", "toc"]))


def environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(paths.SITE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_pages(
    pages: list[Page], specs: Mapping[str, dict[str, Any]], bundles: Bundles, **site: Any
) -> dict[str, bytes]:
    templates = environment()
    templates.filters |= {"markdown": to_html, "script_data": as_script_data}
    templates.globals |= site | {
        "pages": pages,
        "episodes": [each for each in pages if each.group == "episodes"],
        "course": [each for each in pages if each.group in ("episodes", "finish")],
        "lecture": sorted((each for each in pages if each.lecture), key=lambda each: each.lecture),
        "recorded": excerpt,
        "bundles": bundles,
        "source": source,
        "glossary": yaml.safe_load((paths.SITE / "glossary.yaml").read_text("utf-8")),
        "rules": RULES.values(),
        "details": [name for name, knob in KNOBS.items() if knob.label and name not in RULES],
        "link": lambda page, **values: write_link(page, values),
        "policy": lambda page: security_policy(page, site["offline"]),
        "early_script": Markup(EARLY_SCRIPT),
    }
    macros = vars(templates.get_template("macros.html").module)
    templates.globals |= {name: macro for name, macro in macros.items() if name[0] != "_"}
    templates.globals["real"] = templates.get_template("quotes.html").module

    def render(page: Page) -> str:
        known = {"page": page, **lesson_for(page.name).facts()}
        body = to_html(templates.from_string(page.body).render(known))
        return templates.get_template("page.html").render(known, body=body, spec=specs[page.name])

    drawn = prerender([(render(page), specs[page.name]) for page in pages])
    return {page.file: html.encode() for page, html in zip(pages, drawn, strict=True)}
