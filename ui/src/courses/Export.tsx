import { call } from "../api/core";
import type { Course, CourseId, KeptCalendar } from "../api/generated";
import { chooseSavePath } from "../api/system";
import { useAttempt } from "../api/useAttempt";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { Callout, ErrorCallout, FieldError } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { orToast, toast } from "../controls/toasts";
import { counted } from "../format/quantities";
import { closeDialog, openDialog, useCourses } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { gapSummary } from "./gaps/summary";
import "./dialogs.css";

const keep = (course: CourseId | null, path: string | null) => call("keep_calendar", { course, path });

/** Exports one course's dates or, without a course, those of all courses. */
export function ExportDialog({ course: id }: { course?: CourseId }) {
  const course = id ?? null;
  const courses = useCourses().filter((each) => each.id === (course ?? each.id));
  const code = course === null ? undefined : courses[0]?.code;
  const inDoubt = courses.filter(({ gaps }) => gaps.length > 0);
  const kept = useWorkspace((state) => state.courses?.kept_calendars.find((each) => each.course === course));
  const { attempt, error } = useAttempt();

  const withPath = (work: (path: string) => Promise<unknown>) => () =>
    void attempt(async () => {
      const path = await chooseSavePath(code ?? "Courses", "iCalendar", "ics");
      if (path !== null) await work(path);
    });

  async function exportOnce(path: string) {
    const count = await call("export_calendar", { course, path });
    closeDialog();
    toast({ tone: "success", title: `Exported ${counted(count, "date")}`, detail: path });
  }

  return (
    <Dialog
      small
      title={`Export ${code ?? "all courses"} to a calendar`}
      description="An .ics file of the deadlines and exams, with alarms."
      onClose={closeDialog}
    >
      {inDoubt.length > 0 && (
        <Callout tone="warning" title="Dates may be missing from it">
          {gapSummary(inDoubt, course === null)}
        </Callout>
      )}
      <ul className="course-list export-ways">
        <li>
          <div>
            <strong>Once</strong>
            <p className="caption">To import into any calendar. A date that moves later will not follow.</p>
          </div>
          <Button onClick={withPath(exportOnce)}>Export…</Button>
        </li>
        <li>
          <div>
            <strong>Kept up to date</strong>
            {kept ? (
              <p className="caption" role="status">
                <code>{kept.path}</code>
                <br />
                Written <Ago time={kept.written_at} />
              </p>
            ) : (
              <p className="caption">
                For a calendar that subscribes to a file. Lectern rewrites it whenever a date changes.
              </p>
            )}
            <FieldError error={kept?.error ?? null} />
          </div>
          <Button
            onClick={kept ? () => void attempt(() => keep(course, null)) : withPath((path) => keep(course, path))}
          >
            {kept ? "Stop updating" : "Choose a file…"}
          </Button>
        </li>
      </ul>
      <FieldError error={error} />
    </Dialog>
  );
}

/** The kept files that could not be rewritten, among those that hold this course or, without one, any. */
export function StaleExports({ course }: { course?: Course }) {
  const kept = useWorkspace((state) => state.courses?.kept_calendars);
  return kept
    ?.filter((each) => !course || (each.course ?? course.id) === course.id)
    .map((each) => <StaleExport key={each.course} {...each} />);
}

function StaleExport({ course, path, error }: KeptCalendar) {
  if (!error) return null;
  const actions = (
    <>
      <Button small onClick={() => orToast(keep(course, path))}>
        Retry
      </Button>
      <Button small onClick={() => openDialog({ kind: "export", course: course ?? undefined })}>
        See the export
      </Button>
    </>
  );
  return <ErrorCallout title="Your exported calendar is out of date" error={error} actions={actions} />;
}
