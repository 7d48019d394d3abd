// Beam search, growing downwards: one row for each step, with its best beam on the left.

interface Node {
  word: string;
  parent: number;
  alive: boolean;
  best: boolean;
  used: boolean;
}

interface Props {
  title: string;
  root: string;
  width: number;
  depth: number;
  levels: Node[][];
  beams: { text: string; score: string }[];
}

const ROW = 36;

export function Tree({ title, root, width, depth, levels, beams }: Props) {
  const x = (rank: number) => `${((rank + 0.5) / width) * 100}%`;
  const y = (level: number) => level * ROW + 14;
  const look = ({ best, alive }: Node) => (best ? "best" : alive ? "alive" : "dropped");
  return (
    <figure class="tree">
      <figcaption>{title}</figcaption>
      <svg height={y(depth) + 8} style={{ "--beams": width }} aria-hidden="true">
        <text x={x(0)} y={y(0)}>
          {root}
        </text>
        {levels.flatMap((nodes, level) =>
          nodes.map((node, rank) => (
            <g key={`${level} ${rank}`} class={look(node)}>
              <line x1={x(node.parent)} y1={y(level) + 7} x2={x(rank)} y2={y(level + 1) - 14} />
              <text x={x(rank)} y={y(level + 1)} class={node.used ? "used" : undefined}>
                {node.word}
              </text>
            </g>
          )),
        )}
      </svg>
      <ol>
        {beams.map(({ text, score }, rank) => (
          <li key={rank}>
            …{text} <span class="was">score {score}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}
