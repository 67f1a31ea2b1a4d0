import { CalendarDays, FileText } from "lucide-react";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { openDialog } from "../state/courses";
import { pickSyllabus } from "./actions";
import "./dialogs.css";

/** The ways to make a course that has no repository. */
export function WithoutRepo() {
  return (
    <div className="without-repo">
      <p className="caption">No repository? Drop a syllabus here, or follow your LMS’s calendar.</p>
      <Button icon={FileText} onClick={() => orToast(pickSyllabus())}>
        Choose a syllabus…
      </Button>
      <Button icon={CalendarDays} onClick={() => openDialog({ kind: "feed" })}>
        Follow a calendar…
      </Button>
    </div>
  );
}
