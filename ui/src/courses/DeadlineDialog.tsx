import { ChevronDown } from "lucide-react";
import { useState } from "react";
import type { Course, CourseId, DateKind } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { Segments } from "../controls/Choices";
import { DateField } from "../controls/DateField";
import { Dialog } from "../controls/Dialog";
import { Field, FieldRow, Form, FormEnd, type Entered } from "../controls/Form";
import { Menu, MenuChoices } from "../controls/Menu";
import { useNow } from "../controls/useNow";
import { dayAndTime, onLocalClock, zoneName } from "../format/clock";
import { isDay } from "../format/days";
import { closeDialog, useCourses, type DateToEdit } from "../state/courses";
import { addDate, correctDeadline } from "./actions";
import { CourseDot } from "./CourseTag";
import { dateGap } from "./gaps/actions";
import { GapPlace } from "./gaps/GapRow";

const KINDS = [
  ["deadline", "Deadline"],
  ["exam", "Exam"],
] as const;

/** Adds a deadline or an exam, changes one, or gives a gap its date. */
export function DeadlineDialog({ course: given, deadline, gap, preset }: DateToEdit) {
  const courses = useCourses();
  const now = useNow();
  const [chosen, setChosen] = useState(given);
  const [kind, setKind] = useState<DateKind>(gap?.date_kind ?? preset?.kind ?? "deadline");
  // A gap's date starts empty, so that a hasty Enter does not make it today.
  const [date, setDate] = useState(deadline?.date ?? preset?.date ?? (gap ? "" : onLocalClock(now).date));
  const [typed, setTyped] = useState(deadline?.time ?? "");
  const checked = useReply("check_time", { typed });
  const { attempt, busy, error, clearError } = useAttempt();
  const course = courses.find(({ id }) => id === chosen) ?? courses[0];
  if (!course) return null;

  const time = checked.last?.reply ?? null;
  const ownZone = time === deadline?.time ? deadline.zone : null;
  const clock = ownZone
    ? `the clock that is stated (${zoneName(ownZone)})`
    : `the course’s clock (${zoneName(course.time_zone)})`;
  const understood = checked.error
    ? "Write the time as 23:59 or 11:59pm."
    : `${dayAndTime({ date: date.trim(), time }, now)}, on ${clock}.`;

  async function save(id: CourseId, entered: Entered) {
    const edit = { title: entered("title").trim(), date: date.trim(), time: typed.trim() || null };
    if (deadline) await correctDeadline(id, deadline, edit);
    else await (gap ? dateGap(id, gap, kind, edit) : addDate(id, kind, edit));
    closeDialog();
  }

  return (
    <Dialog small {...heading({ deadline, gap }, kind)} onClose={closeDialog}>
      <Form onChange={clearError} onSubmit={(entered) => attempt(() => save(course.id, entered))}>
        {gap && <GapPlace course={course.id} gap={gap} />}
        <div className="course-address">
          <Field required label="Title" name="title" defaultValue={deadline?.title ?? gap?.title ?? ""} />
          {!deadline && <Segments<DateKind> label="Kind" options={KINDS} value={kind} onChange={setKind} />}
        </div>
        <FieldRow>
          <DateField autoFocus={Boolean(deadline ?? gap?.title)} label="Date" value={date} onChange={setDate} />
          <Field
            label="Time (optional)"
            placeholder="23:59 or 11:59pm"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </FieldRow>
        <p className="caption" role="status">
          {isDay(date.trim()) ? understood : "Pick the date, or write it as YYYY-MM-DD."}
        </p>
        <FormEnd submit={deadline ? "Save" : "Add"} busy={busy} error={error} onCancel={closeDialog}>
          {!given && courses.length > 1 && <CoursePicker courses={courses} course={course} onChange={setChosen} />}
        </FormEnd>
      </Form>
    </Dialog>
  );
}

function heading({ deadline, gap }: DateToEdit, kind: DateKind) {
  const description = "What you enter here outlasts every sync.";
  if (gap) return { title: "Give it a date", description: gap.text };
  if (!deadline) return { title: kind === "exam" ? "Add an exam" : "Add a deadline", description };
  if (deadline.added || deadline.sources.length === 0) return { title: "Edit this date", description };
  return {
    title: "Correct this date",
    description: "What you change here outlasts every sync. With only a new title, the date still follows the course.",
  };
}

interface PickerProps {
  courses: Course[];
  course: Course;
  onChange: (course: CourseId) => void;
}

function CoursePicker({ courses, course, onChange }: PickerProps) {
  return (
    <Menu
      trigger={
        <Button className="deadline-course" aria-label={`Course: ${course.code}`}>
          <CourseDot color={course.color} />
          <span className="truncate">{course.code}</span>
          <ChevronDown />
        </Button>
      }
    >
      <MenuChoices
        label="Course"
        options={courses.map(({ id, code, name }) => ({ value: id, name: code, about: name ?? "" }))}
        value={course.id}
        onChange={onChange}
      />
    </Menu>
  );
}
