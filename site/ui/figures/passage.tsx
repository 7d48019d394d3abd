// A generated text. Every word opens by hover, tap or arrow keys.

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Page, Word } from "../state/page";

interface Token {
  token: string;
  gap: string;
  shown: string;
  /** The token that this one displaced, if the penalty forced it. */
  instead?: string;
  repeat?: boolean;
  lap?: number;
}

interface Props {
  page: Page;
  run: string;
  title: string;
  prompt: string;
  tokens: Token[];
  note?: string;
  /** How many tokens are written so far. The rest only hold their place. */
  shown?: number;
  unmarked?: boolean;
  /** The index of the first token that differs from another run. */
  differs?: number;
  /** For lists and code: what is wrong with each line, or null. */
  verdicts?: (string | null)[];
  width?: number;
  /** Keep the text's own white space, as a real model writes it. */
  verbatim?: boolean;
}

function Words({ from, to, ...props }: Props & { from: number; to: number }) {
  const { page, run, tokens, shown = tokens.length, unmarked, differs } = props;
  const open = page.word?.run === run ? page.word.index : -1;
  return tokens.slice(from, to).map((token, offset) => {
    const index = from + offset;
    const repeat = token.repeat && !unmarked && index < shown;
    const marks = [
      token.instead !== undefined && "forced",
      repeat && "repeat",
      index === open && "open",
      index === differs && "differs",
      index >= shown && "unwritten",
      index === shown - 1 && shown < tokens.length && "latest",
      token.shown.includes("\n") && "line-end",
    ];
    const joined = repeat && tokens[index - 1]?.repeat && !tokens[index - 1]?.lap;
    return (
      <Fragment key={index}>
        {joined && token.gap ? <span class="repeat">{token.gap}</span> : token.gap}
        <span
          class={marks.filter(Boolean).join(" ") || undefined}
          data-token={index < shown ? token.token : undefined}
          data-index={index}
          data-lap={repeat ? token.lap : undefined}
        >
          {token.shown}
        </span>
      </Fragment>
    );
  });
}

function Lines(props: Props & { verdicts: (string | null)[] }) {
  const ends = props.tokens.flatMap(({ token }, i) => (token === "\n" ? [i + 1] : []));
  return (
    <ol class="lines" style={{ "--width": props.width }}>
      {props.verdicts.map((problem, line) => (
        <li key={line} class={problem ? "broken" : "sound"}>
          <Words {...props} from={ends[line - 1] ?? 0} to={ends[line] ?? props.tokens.length} />
          <em class={problem ? "fault" : "unseen"}>{problem ?? "well-formed"}</em>
        </li>
      ))}
    </ol>
  );
}

export function Passage(props: Props) {
  const { page, run, title, prompt, tokens, note, verdicts, verbatim } = props;
  const last = (props.shown ?? tokens.length) - 1;
  const box = useRef<HTMLDivElement>(null);
  // A real model's text follows its newest token until the verdict arrives.
  useLayoutEffect(() => {
    if (verbatim && !page.word) box.current?.scrollTo(0, note ? 0 : box.current.scrollHeight);
  }, [tokens]);
  const point = (by: Word["by"]) => (event: Event) => {
    const index = (event.target as HTMLElement).closest<HTMLElement>("[data-token]")?.dataset.index;
    const pinned = page.word && page.word.by !== "hover";
    if (by === "hover" && (pinned || (event as PointerEvent).pointerType !== "mouse")) return;
    const word = index === undefined ? undefined : { run, index: Number(index), by };
    const same = page.word?.run === run && page.word.index === word?.index;
    if (by === "click" || (word && !same)) page.inspect(word);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const text = event.currentTarget as HTMLElement;
    const at = page.word?.run === run ? page.word.index : -1;
    const forward = getComputedStyle(text).direction === "rtl" ? -1 : 1;
    const moves = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: last };
    const to = moves[event.key as keyof typeof moves];
    if (to === undefined || last < 0 || event.altKey) return;
    event.preventDefault();
    const index = Math.min(Math.max(to, 0), last);
    text.querySelector(`[data-index="${index}"]`)?.scrollIntoView({ block: "nearest" });
    page.inspect({ run, index, by: "key" });
  };
  return (
    <figure class="passage">
      {title && <figcaption>{title}</figcaption>}
      {/* biome-ignore lint/a11y/useSemanticElements: this is a text to read, not a form's fieldset. */}
      <div
        class={`text${verbatim ? " verbatim" : ""}`}
        ref={box}
        dir="auto"
        role="group"
        aria-label={`${title || "Generated text"}. The arrow keys open each word.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: one tab stop serves all of its words.
        tabIndex={0}
        onPointerMove={point("hover")}
        onClick={point("click")}
        onKeyDown={onKeyDown}
      >
        {prompt && <span class="prompt">{prompt}</span>}
        {verdicts ? (
          <Lines {...props} verdicts={verdicts} />
        ) : (
          <Words {...props} from={0} to={tokens.length} />
        )}
      </div>
      {note && <p class="note">{note}</p>}
    </figure>
  );
}
