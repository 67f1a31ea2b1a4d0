import type { Course } from "../api/generated";
import { keyOf, type Agenda, type Entry } from "./agenda";
import { DeadlineRow } from "./DeadlineRow";
import { Fold } from "./parts";
import { whyNone } from "./whyNone";

interface Props {
  agenda: Agenda;
  courses: Course[];
  /** The course whose page this is, which its rows then need not name. */
  only?: Course;
  now: number;
}

export function Timeline({ agenda: { week, later, past, dismissed }, courses, only, now }: Props) {
  const group = (title: string, entries: Entry[], startsOpen = false) => (
    <Fold title={title} count={entries.length} startsOpen={startsOpen}>
      <ul className="course-list">
        {entries.map((entry) => (
          <DeadlineRow key={keyOf(entry)} {...entry} now={now} namesCourse={!only} />
        ))}
      </ul>
    </Fold>
  );

  return (
    <>
      {week.length + later.length === 0 && (
        <p className="course-none" role="status">
          {whyNone(courses, "ahead")}
        </p>
      )}
      {group("Next 7 days", week, true)}
      {group("Later", later, true)}
      {group("Past", past)}
      {group("Dismissed", dismissed)}
    </>
  );
}
