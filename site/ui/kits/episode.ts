// What the home page and the episodes draw with. Every other kit builds on this one.

import { Presenter } from "../class/presenter";
import { PrintButton } from "../class/print";
import { Challenge, Guess, ResetProgress } from "../class/quiz";
import { Sharing } from "../class/sharing";
import { Caption, Meters, Working } from "../figures/captions";
import { Chart } from "../figures/chart";
import { Flow } from "../figures/flow";
import { Links } from "../figures/links";
import { Passage } from "../figures/passage";
import { Presets } from "../figures/presets";
import { RailMap } from "../figures/railmap";
import { Story } from "../figures/story";
import { Tally } from "../figures/tally";
import { OwnStory } from "../lab/own-story";
import type { Kit } from "../slots";
import { Again, Player } from "../widgets/buttons";
import { ControlField } from "../widgets/control";
import { Inspector } from "../widgets/inspector";
import { Notices, Speech, Status } from "../widgets/status";
import { ThemeSwitch } from "../widgets/theme";

export const kit: Kit = {
  figures: {
    caption: Caption,
    chart: Chart,
    flow: Flow,
    links: Links,
    meters: Meters,
    passage: Passage,
    presets: Presets,
    railmap: RailMap,
    story: Story,
    tally: Tally,
    working: Working,
  },
  widgets: {
    again: Again,
    challenge: Challenge,
    control: ControlField,
    guess: Guess,
    inspector: Inspector,
    notices: Notices,
    "own-story": OwnStory,
    player: Player,
    presenter: Presenter,
    print: PrintButton,
    progress: ResetProgress,
    sharing: Sharing,
    speech: Speech,
    status: Status,
    theme: ThemeSwitch,
  },
};
