// A text cut into tokens, each with its id.

export function Chips({ title, items }: { title: string; items: { id?: number; text: string }[] }) {
  return (
    <figure class="token-chips">
      <figcaption>{title}</figcaption>
      <ol dir="auto">
        {items.map(({ id, text }, i) => (
          <li key={i}>
            <bdi>{text}</bdi> {id !== undefined && <small>{id}</small>}
          </li>
        ))}
      </ol>
    </figure>
  );
}
