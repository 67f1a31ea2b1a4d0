import { Dialog } from "../controls/Dialog";
import { closeDialog, type OpenDialog } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { CourseForm } from "./CourseForm";
import { DeadlineDialog } from "./DeadlineDialog";
import { Preferences } from "./Preferences";
import { ChangeViewer, SourceViewer } from "./Viewers";

export function CourseDialog({ dialog }: { dialog: OpenDialog }) {
  const settings = useWorkspace((state) => state.courses?.settings);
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
    case "source":
      return <SourceViewer {...dialog.source} />;
    case "change":
      return <ChangeViewer nudge={dialog.nudge} />;
    case "deadline":
      return <DeadlineDialog course={dialog.course} deadline={dialog.deadline} />;
    case "preferences":
      return settings && <Preferences saved={settings} />;
  }
}
