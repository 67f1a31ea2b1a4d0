import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { CourseId, Deadline } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Field, FieldRow, Form, FormEnd, type Entered } from "../controls/Form";
import { Menu, MenuChoices } from "../controls/Menu";
import { useNow } from "../controls/useNow";
import { day, onLocalClock, zoneName } from "../format/clock";
import { closeDialog, useCourses } from "../state/courses";
import { correctDeadline } from "./actions";

export function DeadlineDialog({ course: given, deadline }: { course?: CourseId; deadline?: Deadline }) {
  const courses = useCourses();
  const now = useNow();
  const [chosen, setChosen] = useState(given);
  const [date, setDate] = useState(deadline?.date ?? onLocalClock(now).date);
  const [time, setTime] = useState(deadline?.time ?? "");
  const { attempt, busy, error, clearError } = useAttempt();
  const course = courses.find(({ id }) => id === chosen) ?? courses[0];
  if (!course) return null;
  const ownZone = time.trim() === deadline?.time ? deadline.zone : null;
  const clock = ownZone
    ? `the clock that is stated (${zoneName(ownZone)})`
    : `the course’s clock (${zoneName(course.time_zone)})`;

  async function save(id: CourseId, entered: Entered) {
    const edit = { title: entered("title").trim(), date: date.trim(), time: time.trim() || null };
    await (deadline ? correctDeadline(id, deadline, edit) : call("add_deadline", { course: id, deadline: edit }));
    closeDialog();
  }

  return (
    <Dialog
      small
      title={deadline ? `${deadline.sources.length > 0 ? "Correct" : "Edit"} this date` : "Add a deadline"}
      description={
        deadline?.sources.length
          ? "What you change here outlasts every sync. With only a new title, the date still follows the course."
          : "What you enter here outlasts every sync."
      }
      onClose={closeDialog}
    >
      <Form onChange={clearError} onSubmit={(entered) => attempt(() => save(course.id, entered))}>
        <Field required label="Title" name="title" defaultValue={deadline?.title} />
        {/* Plain text, because WebKitGTK's date picker does not close on a click outside it. */}
        <FieldRow>
          <Field
            required
            autoFocus={deadline !== undefined}
            label="Date"
            placeholder="YYYY-MM-DD"
            value={date}
            onChange={(event) => setDate(event.target.value)}
          />
          <Field
            label="Time (optional)"
            placeholder="23:59"
            value={time}
            onChange={(event) => setTime(event.target.value)}
          />
        </FieldRow>
        <p className="caption" role="status">
          {day(date.trim(), now) || "Write the date as YYYY-MM-DD"}, on {clock}.
        </p>
        <FormEnd submit={deadline ? "Save" : "Add"} busy={busy} error={error} onCancel={closeDialog}>
          {!given && courses.length > 1 && (
            <Menu
              trigger={
                <Button className="deadline-course" aria-label={`Course: ${course.code}`}>
                  <span className="truncate">{course.code}</span>
                  <ChevronDown />
                </Button>
              }
            >
              <MenuChoices
                label="Course"
                options={courses.map(({ id, code, name }) => ({ value: id, name: code, about: name ?? "" }))}
                value={course.id}
                onChange={setChosen}
              />
            </Menu>
          )}
        </FormEnd>
      </Form>
    </Dialog>
  );
}
