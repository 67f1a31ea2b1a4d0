import { RadioGroup } from "radix-ui";
import { useId, type ComponentProps, type ReactNode } from "react";
import type { Course, CourseColor } from "../api/generated";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Switch } from "../controls/Choices";
import { SavedInput } from "../controls/Fields";
import { orToast } from "../controls/toasts";
import { useSavedText, type SavedText } from "../controls/useSavedText";
import { fullDay } from "../format/days";
import { openDialog } from "../state/courses";
import { editCourse } from "./actions";
import { courseColor } from "./CourseTag";
import { capitalised, COLORS } from "./wording";

export function Details({ course }: { course: Course }) {
  const zones = useId();
  const save = (field: "code" | "time_zone" | "deadline_hints") => (value: string) =>
    editCourse(course.id, { field, value });
  const code = useSavedText(course.code, save("code"));
  const name = useSavedText(course.name ?? "", (text) =>
    editCourse(course.id, { field: "name", value: text.trim() || null }),
  );
  const zone = useSavedText(course.time_zone, save("time_zone"));
  const hints = useSavedText(course.deadline_hints, save("deadline_hints"));
  const pages = useSavedText(course.pages_url ?? "", (text) =>
    editCourse(course.id, { field: "pages_url", value: text.trim() || null }),
  );

  return (
    <div className="course-card">
      <div className="course-names">
        <TextSetting field={code} label="Course code" />
        <TextSetting field={name} label="Name" placeholder="As the syllabus gives it" />
      </div>
      <div className="course-names">
        <Colors course={course} />
        <div className="field">
          First week
          <Button
            small
            className="course-first-week"
            onClick={() => openDialog({ kind: "first-week", course: course.id })}
          >
            {course.first_week === null ? "Set the first week…" : `That of ${fullDay(course.first_week)}`}
          </Button>
        </div>
      </div>
      <TextSetting field={zone} label="Time zone" about="The clock that the course’s times are on." list={zones} />
      <datalist id={zones}>
        {Intl.supportedValuesOf("timeZone").map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <TextSetting
        field={pages}
        label="Public pages"
        about="Where the course publishes its documents. Each then links to its page."
        placeholder="https://course.example.edu/2026/"
      />
      <Setting
        field={hints}
        label="Deadline hints"
        about="The files to take deadlines from, as filter rules: one a line, and ! leaves out. Empty means all."
      >
        <textarea
          className="input mono"
          rows={3}
          spellCheck={false}
          placeholder="schedule.md"
          aria-invalid={hints.error !== null}
          aria-describedby={hints.error ? hints.errorId : undefined}
          value={hints.text}
          onChange={(event) => hints.edit(event.target.value)}
          onBlur={() => void hints.save()}
        />
      </Setting>
      <Switch
        checked={course.muted}
        about="No desktop notifications from this course. The inbox still fills."
        onChange={(value) => orToast(editCourse(course.id, { field: "muted", value }))}
      >
        Mute this course
      </Switch>
    </div>
  );
}

function Colors({ course }: { course: Course }) {
  return (
    <div className="field">
      Colour
      <RadioGroup.Root
        className="course-colors"
        aria-label="Colour"
        value={course.color}
        onValueChange={(value: CourseColor) => orToast(editCourse(course.id, { field: "color", value }))}
      >
        {COLORS.map((color) => (
          <RadioGroup.Item
            key={color}
            value={color}
            aria-label={capitalised(color)}
            title={capitalised(color)}
            style={courseColor(color)}
          />
        ))}
      </RadioGroup.Root>
    </div>
  );
}

interface SettingProps {
  field: SavedText;
  label: string;
  about?: string;
}

function Setting({ field, label, about, children }: SettingProps & { children: ReactNode }) {
  return (
    <div className="course-setting">
      <label className="field">
        {label}
        {children}
      </label>
      {about && <p className="caption">{about}</p>}
      <FieldError id={field.errorId} error={field.error} />
    </div>
  );
}

export function TextSetting({ about, ...input }: SettingProps & ComponentProps<"input">) {
  return (
    <Setting field={input.field} label={input.label} about={about}>
      <SavedInput {...input} />
    </Setting>
  );
}
