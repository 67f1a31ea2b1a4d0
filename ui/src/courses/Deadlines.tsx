import { Plus } from "lucide-react";
import { useState } from "react";
import type { Course, DateKind } from "../api/generated";
import { Button } from "../controls/Button";
import { Segments } from "../controls/Choices";
import { DayPager } from "../controls/DayGrid";
import { useNow } from "../controls/useNow";
import { onLocalClock } from "../format/clock";
import { openDialog, useDeadlinesLayout, type Layout } from "../state/courses";
import { agenda } from "./agenda";
import { Calendar } from "./calendar/Calendar";
import { DismissedGaps, Gaps } from "./gaps/Gaps";
import { Panel } from "./parts";
import { Timeline } from "./Timeline";
import "./timeline.css";

const LAYOUTS = [
  ["list", "List"],
  ["week", "Week"],
  ["month", "Month"],
] as const;

/** The courses' dates as a list or a calendar, under what may be missing. `only` is the course whose page this is. */
export function Deadlines({ courses, only }: { courses: Course[]; only?: Course }) {
  const now = useNow();
  const layout = useDeadlinesLayout((state) => state.layout);
  /** Null follows today, also past midnight. */
  const [cursor, setCursor] = useState<string | null>(null);
  const paging = layout !== "list" && { span: layout, cursor: cursor ?? onLocalClock(now).date, onMove: setCursor };
  const parts = agenda(courses, now);

  const adds = (kind: DateKind) => (
    <Button
      small
      variant="quiet"
      icon={Plus}
      onClick={() => openDialog({ kind: "deadline", course: only?.id, preset: { kind } })}
    >
      Add {kind}
    </Button>
  );
  const tools = (
    <div className="deadlines-tools">
      <Segments<Layout>
        label="Show as"
        options={LAYOUTS}
        value={layout}
        onChange={(to) => useDeadlinesLayout.setState({ layout: to })}
      />
      {paging && (
        <DayPager {...paging}>
          <Button small variant="quiet" onClick={() => setCursor(null)}>
            Today
          </Button>
        </DayPager>
      )}
      <div className="course-actions">
        {adds("deadline")}
        {adds("exam")}
      </div>
    </div>
  );

  return (
    <Panel title="Deadlines" aside={tools}>
      <Gaps courses={courses} only={only} nothingAhead={parts.week.length + parts.later.length === 0} />
      {paging ? (
        <Calendar {...paging} courses={courses} only={only} now={now} />
      ) : (
        <Timeline agenda={parts} courses={courses} only={only} now={now} />
      )}
      <DismissedGaps courses={courses} only={only} />
    </Panel>
  );
}
