import { useState } from "react";
import { Segments } from "../../controls/Choices";

const STEPS = {
  Canvas: [
    "Open Calendar in the menu on the left.",
    "Choose Calendar Feed, under the list of calendars.",
    "Copy the address.",
  ],
  Moodle: [
    "Open Calendar, then Import or export calendars, then Export calendar.",
    "Choose All events, and the longest time period.",
    "Choose Get calendar URL, and copy the address.",
  ],
  Blackboard: [
    "Open Calendar, and its settings (the gear).",
    "Choose Share Calendar in the ⋯ menu. Older sites have Get External Calendar Link.",
    "Copy the address.",
  ],
};

type Lms = keyof typeof STEPS;

const OPTIONS = (Object.keys(STEPS) as Lms[]).map((name) => [name, name] as const);

export function WhereToFind() {
  const [lms, setLms] = useState<Lms>("Canvas");
  return (
    <div className="field">
      Where to find the address
      <Segments<Lms> label="Where to find the address" options={OPTIONS} value={lms} onChange={setLms} />
      <ol className="feed-steps">
        {STEPS[lms].map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </div>
  );
}
