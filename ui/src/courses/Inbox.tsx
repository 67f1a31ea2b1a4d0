import { AlarmClock, CalendarClock, CheckCheck, FileDiff, FilePlus, FileText, Newspaper } from "lucide-react";
import type { Nudge } from "../api/generated";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { NudgePractise } from "../learner/Readiness";
import { openDialog, showSource, useCourse } from "../state/courses";
import { markRead } from "./actions";
import { CourseTag } from "./CourseTag";
import { Fold, Panel, Tag } from "./parts";
import "./inbox.css";

const KINDS = {
  "new-assignment": { name: "New assignment", icon: FilePlus },
  "deadline-changed": { name: "Deadline changed", icon: CalendarClock },
  "deadline-near": { name: "Due soon", icon: AlarmClock },
  "new-content": { name: "New content", icon: Newspaper },
} satisfies Record<Nudge["kind"], unknown>;

/** More than these would push the student's progress out of sight. */
const IN_SIGHT = 3;

export function Inbox({ nudges }: { nudges: Nudge[] }) {
  const unread = nudges.filter(({ read }) => !read);
  const [shown, older] = [nudges.slice(0, IN_SIGHT), nudges.slice(IN_SIGHT)];
  const olderUnread = older.filter(({ read }) => !read).length;

  return (
    <Panel
      title="Inbox"
      aside={
        unread.length > 0 && (
          <Button small variant="quiet" icon={CheckCheck} onClick={() => markRead(unread)}>
            Mark all as read
          </Button>
        )
      }
    >
      {nudges.length === 0 ? (
        <p className="course-none">No news yet, such as a moved deadline.</p>
      ) : (
        <Nudges nudges={shown} />
      )}
      <Fold title={olderUnread > 0 ? `Older (${olderUnread} unread)` : "Older"} count={older.length}>
        <Nudges nudges={older} />
      </Fold>
    </Panel>
  );
}

function Nudges({ nudges }: { nudges: Nudge[] }) {
  return (
    <ul className="course-list">
      {nudges.map((nudge) => (
        <NudgeRow key={nudge.id} nudge={nudge} />
      ))}
    </ul>
  );
}

function NudgeRow({ nudge }: { nudge: Nudge }) {
  const { name, icon: Icon } = KINDS[nudge.kind];
  const { course_id: course, place, line, location } = nudge;
  const color = useCourse(course)?.color;
  const reading = (open: () => void) => () => {
    open();
    markRead([nudge]);
  };

  return (
    <li className="nudge" aria-label={`${name}: ${nudge.title}`} data-read={nudge.read}>
      <Icon />
      <div>
        <p className="course-tags">
          <strong>{name}</strong>
          <CourseTag course={{ code: nudge.course, color }} />
          {!nudge.read && <Tag tone="accent">Unread</Tag>}
          <span className="caption">
            <Ago time={nudge.at} />
          </span>
        </p>
        <p>{nudge.text}</p>
        <div className="nudge-actions">
          {nudge.kind === "deadline-near" && nudge.assignment !== null && (
            <NudgePractise course={course} assignment={nudge.assignment} />
          )}
          {nudge.has_diff && (
            <Button small icon={FileDiff} onClick={reading(() => openDialog({ kind: "change", nudge }))}>
              See the change
            </Button>
          )}
          {place && (
            <Button small icon={FileText} onClick={reading(() => showSource({ course, place, line, location }))}>
              Open
            </Button>
          )}
          {!nudge.read && (
            <Button small variant="quiet" onClick={() => markRead([nudge])}>
              Mark as read
            </Button>
          )}
        </div>
      </div>
    </li>
  );
}
