import { Dialog } from "../controls/Dialog";
import { closeDialog, openDialog, type Destination, type OpenDialog } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { CourseForm } from "./CourseForm";
import { DeadlineDialog } from "./DeadlineDialog";
import { ExportDialog } from "./Export";
import { FeedDialog } from "./feeds/FeedDialog";
import { FirstWeekDialog } from "./gaps/FirstWeekDialog";
import { ReadDialog } from "./gaps/ReadDialog";
import { Preferences } from "./Preferences";
import { SyllabusDialog } from "./SyllabusDialog";
import { ChangeViewer } from "./Viewers";
import { WithoutRepo } from "./WithoutRepo";

export function CourseDialog({ dialog }: { dialog: OpenDialog }) {
  const all = useWorkspace((state) => state.courses);
  switch (dialog.kind) {
    case "add":
      return (
        <Dialog
          small
          title="Add a course"
          description="Start with one repository; more can follow."
          onClose={closeDialog}
        >
          <CourseForm submit="Add course" onClose={closeDialog} />
          <WithoutRepo />
        </Dialog>
      );
    case "add-repo":
      return (
        <Dialog
          small
          title={`Add a repository to ${dialog.code}`}
          description="A folder on this computer will do, and is never written to."
          onClose={closeDialog}
        >
          <CourseForm submit="Add" course={dialog.code} suggested={{ role: "student-work" }} onClose={closeDialog} />
        </Dialog>
      );
    case "track":
      return (
        <Dialog small title="Track as a course" description={`It has ${dialog.offer.found}.`} onClose={closeDialog}>
          <CourseForm submit="Track" repo={dialog.repo} suggested={dialog.offer} onClose={closeDialog} />
        </Dialog>
      );
    case "files":
      return <NextFile {...dialog} />;
    case "feed":
      return <FeedDialog code={dialog.code} onClose={closeDialog} />;
    case "change":
      return <ChangeViewer nudge={dialog.nudge} />;
    case "deadline":
      return <DeadlineDialog {...dialog} />;
    case "first-week":
      return <FirstWeekDialog course={dialog.course} />;
    case "read-gaps":
      return <ReadDialog course={dialog.course} />;
    case "export":
      return <ExportDialog course={dialog.course} />;
    case "preferences":
      return all && <Preferences saved={all.settings} background={all.background} />;
  }
}

/** Asks about the first of the files, and goes on to the next when that is added or cancelled. */
function NextFile({ paths: [path, ...rest], into }: { paths: string[]; into?: Destination }) {
  if (path === undefined) return null;
  const next = () => (rest.length > 0 ? openDialog({ kind: "files", paths: rest, into }) : closeDialog());
  return /\.(ics|ical)$/i.test(path) ? (
    <FeedDialog key={path} file={path} code={into?.code} onClose={next} />
  ) : (
    <SyllabusDialog key={path} path={path} into={into} onClose={next} />
  );
}
