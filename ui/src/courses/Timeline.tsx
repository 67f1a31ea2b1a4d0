import { Plus } from "lucide-react";
import type { Course } from "../api/generated";
import { Button } from "../controls/Button";
import { useNow } from "../controls/useNow";
import { openDialog } from "../state/courses";
import { agenda, type Entry } from "./agenda";
import { DeadlineRow } from "./DeadlineRow";
import { Fold, Panel } from "./parts";
import "./timeline.css";

/** `only` is the course whose page this is, which its rows then need not name. */
export function Timeline({ courses, only }: { courses: Course[]; only?: Course }) {
  const now = useNow();
  const { week, later, past, dismissed } = agenda(courses, now);
  const group = (title: string, entries: Entry[], startsOpen = false) => (
    <Fold title={title} count={entries.length} startsOpen={startsOpen}>
      <ul className="course-list">
        {entries.map((entry) => (
          <DeadlineRow key={entry.course.id + entry.deadline.id} {...entry} now={now} namesCourse={!only} />
        ))}
      </ul>
    </Fold>
  );

  return (
    <Panel
      title="Deadlines"
      aside={
        <Button small variant="quiet" icon={Plus} onClick={() => openDialog({ kind: "deadline", course: only?.id })}>
          Add deadline
        </Button>
      }
    >
      {week.length + later.length === 0 && (
        <p className="course-none" role="status">
          {whyNone(courses, past.length + dismissed.length > 0)}
        </p>
      )}
      {group("Next 7 days", week, true)}
      {group("Later", later, true)}
      {group("Past", past)}
      {group("Dismissed", dismissed)}
    </Panel>
  );
}

/** Explains an empty timeline. Only the course can promise that nothing is due, so this says only what was found. */
function whyNone(courses: Course[], foundOthers: boolean): string {
  const unread = courses.filter(({ repos }) => repos.some(({ read }) => !read));
  if (unread.some(({ syncing }) => syncing)) return "Reading the course…";
  if (unread.length > 0) return "No upcoming deadline so far, but a repository has not been read yet.";
  if (foundOthers) return "No upcoming deadline was found.";
  return "No deadline was found. If they are in another repository, add it in the course’s settings, or add them by hand.";
}
