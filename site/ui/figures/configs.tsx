// What the checker found, and settings written out for an engine.

import { Copy } from "../widgets/copy";

interface Finding {
  level: string;
  field: string;
  problem: string;
  fix: string;
  page: string;
}

export function Findings({ items }: { items: Finding[] }) {
  if (!items.length) return <p class="note">No errors, warnings or notes.</p>;
  return (
    <ul class="findings">
      {items.map(({ level, field, problem, fix, page }, i) => (
        <li key={i} class={level === "note" ? undefined : level}>
          <b>{level}</b> <code>{field}</code>
          <p>
            {problem} <strong>{fix}</strong>{" "}
            {/* In a new tab, because the config is never saved. */}
            <a href={page} target="_blank" rel="noopener">
              See the effect
            </a>
          </p>
        </li>
      ))}
    </ul>
  );
}

interface SnippetProps {
  title?: string;
  code: string;
  verdict: string;
  lost: string[];
}

export function Snippet({ title, code, verdict, lost }: SnippetProps) {
  return (
    <div class="snippet">
      {title && <strong>{title}</strong>}
      <pre class="code">{code}</pre>
      <Copy label="Copy the settings" text={() => code} />
      <p>{verdict}</p>
      <ul>
        {lost.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
