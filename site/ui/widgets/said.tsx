import { NEVER } from "../words";

/** A sentence that quotes the model. Its words are the evidence, so no browser may translate them. */
export const said = (sentence = "") =>
  sentence.split(/(“[^”]*”|«[^»]*»)/).map((part, i) =>
    i % 2 ? (
      <bdi key={i} translate={NEVER}>
        {part}
      </bdi>
    ) : (
      part
    ),
  );
