import { useState } from "react";
import type { CourseId } from "../../api/generated";
import { useAttempt } from "../../api/useAttempt";
import { Button } from "../../controls/Button";
import { DateField } from "../../controls/DateField";
import { Dialog } from "../../controls/Dialog";
import { Form, FormEnd } from "../../controls/Form";
import { closeDialog, useCourse } from "../../state/courses";
import { editCourse } from "../actions";

export function FirstWeekDialog({ course: id }: { course: CourseId }) {
  const course = useCourse(id);
  const [date, setDate] = useState(course?.first_week ?? "");
  const { attempt, busy, error, clearError } = useAttempt();
  if (!course) return null;

  const save = (value: string | null) =>
    attempt(() => editCourse(id, { field: "first_week", value }).then(closeDialog));

  return (
    <Dialog
      small
      title={`When is week 1 of ${course.code}?`}
      description="Dates that the course gives by a week’s number are worked out from it, and marked as derived."
      onClose={closeDialog}
    >
      <Form onChange={clearError} onSubmit={() => save(date.trim())}>
        <DateField label="A day in the first week" value={date} onChange={setDate} />
        <FormEnd submit="Save" busy={busy} error={error} onCancel={closeDialog}>
          {course.first_week !== null && (
            <Button variant="quiet" className="footer-aside" onClick={() => void save(null)}>
              Clear it
            </Button>
          )}
        </FormEnd>
      </Form>
    </Dialog>
  );
}
