// What a deadline shows alike in the list and in the calendar.

import { call } from "../api/core";
import { orToast } from "../controls/toasts";
import { daysUntil, hasPassed, timeLeft } from "../format/clock";
import type { Entry } from "./agenda";
import { Tick } from "./Tick";

export function DeadlineTick({ course, deadline, tabIndex }: Entry & { tabIndex?: number }) {
  return (
    <Tick
      label={`${deadline.title} is done`}
      tabIndex={tabIndex}
      checked={deadline.done}
      onChange={(done) => orToast(call("tick_deadline", { course: course.id, deadline: deadline.id, done }))}
    />
  );
}

/** It draws nothing for what has passed or was dismissed. */
export function TimeLeft({ deadline, now }: Pick<Entry, "deadline"> & { now: number }) {
  if (deadline.dismissed || hasPassed(deadline, now)) return null;
  return (
    <span className="deadline-left" data-pressing={daysUntil(deadline, now) <= 1 && !deadline.done}>
      {timeLeft(deadline, now)}
    </span>
  );
}
