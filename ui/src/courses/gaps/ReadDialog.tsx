import { EditorView } from "@codemirror/view";
import { useRef, useState } from "react";
import type { Course, CourseId, GapAnswer } from "../../api/generated";
import { useReply } from "../../api/useReply";
import { Button } from "../../controls/Button";
import { Callout, ErrorCallout } from "../../controls/Callout";
import { Dialog } from "../../controls/Dialog";
import { Editor, readOnlyText } from "../../controls/Editor";
import { Loading } from "../../controls/Placeholder";
import { counted } from "../../format/quantities";
import { closeDialog, useCourse } from "../../state/courses";
import { AskModel } from "./AskModel";
import { Proposals } from "./Proposals";
import "./gaps.css";

const PROMPT_EXTENSIONS = [readOnlyText, EditorView.lineWrapping];
const PROMPT_ATTRIBUTES = { "aria-label": "What will be sent", tabindex: "0" };

/** Shows what would be sent about a course's gaps, and then the dates that the answer proposes. */
export function ReadDialog({ course: id }: { course: CourseId }) {
  const course = useCourse(id);
  const [answer, setAnswer] = useState<GapAnswer | null>(null);
  if (!course) return null;

  return (
    <Dialog
      small={answer !== null}
      className={answer ? "gap-answer" : "gap-reading"}
      title={answer ? "Proposed dates" : "Read with the model"}
      description={answer ? "Each quote was found in its document. Check that it means this date." : course.code}
      onClose={closeDialog}
    >
      {answer ? <Answer course={course} answer={answer} /> : <Question course={course} onAnswer={setAnswer} />}
    </Dialog>
  );
}

function Question({ course, onAnswer }: { course: Course; onAnswer: (answer: GapAnswer) => void }) {
  const [revision, setRevision] = useState(0);
  const { last, error } = useReply("gap_prompt", { course: course.id }, { revision });
  const view = useRef<EditorView>(null);

  if (error) return <ErrorCallout title="There is nothing to send" error={error} />;
  if (!last) return <Loading>Gathering what to send…</Loading>;
  return (
    <div className="gap-question">
      <Editor
        viewRef={view}
        className="gap-prompt mono"
        value={last.reply.text}
        attributes={PROMPT_ATTRIBUTES}
        extensions={PROMPT_EXTENSIONS}
      />
      <AskModel course={course} prompt={last.reply} onAnswer={onAnswer} onOutdated={() => setRevision(revision + 1)} />
    </div>
  );
}

function Answer({ course, answer: { proposed, rejected } }: { course: Course; answer: GapAnswer }) {
  const left = course.gaps.length > 0 ? `${counted(course.gaps.length, "gap")} left.` : "No gap is left.";
  return (
    <div className="form">
      <Proposals course={course} />
      {course.proposals.length === 0 && (
        <p className="course-none" role="status">
          {proposed === 0 ? "The answer has no date with a quote from the course." : "That was the last one."} {left}
        </p>
      )}
      {rejected.length > 0 && (
        <Callout tone="neutral" title={`Left out: ${counted(rejected.length, "date")} that did not pass the check`}>
          {rejected.map(({ title, why }, index) => (
            <p key={index}>
              {title}: <span className="soft">{why}</span>
            </p>
          ))}
        </Callout>
      )}
      <footer>
        <Button onClick={closeDialog}>{course.proposals.length > 0 ? "Decide later" : "Done"}</Button>
      </footer>
    </div>
  );
}
