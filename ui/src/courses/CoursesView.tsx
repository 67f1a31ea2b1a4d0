import {
  Bell,
  BellOff,
  CalendarArrowDown,
  FileInput,
  GraduationCap,
  MessageSquare,
  Plus,
  RefreshCw,
} from "lucide-react";
import { call } from "../api/core";
import type { AllCourses, Course } from "../api/generated";
import { Ago } from "../controls/Ago";
import { Button, IconButton } from "../controls/Button";
import { Segments } from "../controls/Choices";
import { DropZone } from "../controls/DropZone";
import { Loading } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { openDialog, showCourse, useCoursesView, useDeadlinesLayout, type Page } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { askAbout } from "./actions";
import { BackgroundQuestion } from "./Background";
import { CourseForm } from "./CourseForm";
import { CourseSettings } from "./CourseSettings";
import { CourseDot } from "./CourseTag";
import { Deadlines } from "./Deadlines";
import { Documents } from "./Documents";
import { StaleExports } from "./Export";
import { Inbox } from "./Inbox";
import { AllProgress, Progress } from "./Progress";
import { RepoProblems } from "./RepoProblems";
import { WithoutRepo } from "./WithoutRepo";
import "./courses.css";

const PAGES = [
  ["overview", "Overview"],
  ["documents", "Documents"],
  ["settings", "Settings"],
] as const;

export function CoursesView() {
  const all = useWorkspace((state) => state.courses);
  // A drop must not throw away a half-filled form.
  const takesFiles = useCoursesView(({ dialog }) => !dialog || dialog.kind === "add" || dialog.kind === "feed");
  if (!all) return <Loading>Opening your courses…</Loading>;
  return (
    <>
      {all.courses.length === 0 ? <FirstCourse /> : <Tracked {...all} />}
      {takesFiles && (
        <DropZone icon={FileInput} title="Drop a syllabus to make a course" onDrop={takeFiles}>
          An .ics file is followed as a calendar.
        </DropZone>
      )}
    </>
  );
}

function takeFiles(paths: string[]) {
  const { dialog } = useCoursesView.getState();
  const code = dialog?.kind === "feed" ? dialog.code : undefined;
  openDialog({ kind: "files", paths, into: code === undefined ? undefined : { code } });
}

function FirstCourse() {
  return (
    <div className="first-course">
      <div>
        <header>
          <GraduationCap />
          <h1>Track a course</h1>
          <p className="soft">See what is due, what changed and where you stand. It needs no model and no key.</p>
        </header>
        <CourseForm submit="Add course" />
        <WithoutRepo />
      </div>
    </div>
  );
}

function Tracked({ courses, inbox, settings }: AllCourses) {
  const shown = useCoursesView((state) => state.course);
  const course = courses.find(({ id }) => id === shown);
  const page = useCoursesView((state) => (course ? state.page : "overview"));
  const layout = useDeadlinesLayout((state) => state.layout);
  const scope = course ? [course] : courses;

  return (
    <div className="courses">
      <header>
        <div className="courses-title">
          <h1 className="truncate" title={course?.name ?? undefined}>
            {course ? (course.name ?? course.code) : "Courses"}
          </h1>
          <Sync courses={scope} />
          {course && (
            <IconButton
              icon={MessageSquare}
              label="Ask about this course"
              onClick={() => orToast(askAbout(course.id, `In ${course.code},`))}
            />
          )}
          <IconButton
            icon={CalendarArrowDown}
            label={`Export ${course?.code ?? "all courses"} to a calendar…`}
            onClick={() => openDialog({ kind: "export", course: course?.id })}
          />
          <IconButton
            icon={settings.muted ? BellOff : Bell}
            label="Notifications and summaries"
            onClick={() => openDialog({ kind: "preferences" })}
          />
        </div>
        <div className="courses-tabs">
          <nav aria-label="Courses">
            <Tab current={!course} />
            {courses.map((each) => (
              <Tab key={each.id} course={each} current={each === course} />
            ))}
            <Button small variant="quiet" icon={Plus} onClick={() => openDialog({ kind: "add" })}>
              Add course
            </Button>
          </nav>
          {course && (
            <Segments<Page> label="Page" options={PAGES} value={page} onChange={(to) => showCourse(course.id, to)} />
          )}
        </div>
      </header>
      <div key={`${course?.id ?? ""} ${page}`} className="courses-page">
        {page !== "settings" && <RepoProblems courses={scope} />}
        {page === "overview" && <StaleExports course={course} />}
        {course && page === "settings" && <CourseSettings course={course} />}
        {course && page === "documents" && <Documents course={course} />}
        {page === "overview" && (
          <div className="courses-overview" data-layout={layout}>
            <Deadlines courses={scope} only={course} />
            <div>
              <div>
                <BackgroundQuestion />
                <Inbox nudges={inbox.filter((nudge) => !course || nudge.course_id === course.id)} />
              </div>
              <div>{course ? <Progress course={course} /> : <AllProgress courses={courses} />}</div>
            </div>
          </div>
        )}
      </div>
    </div>
  );
}

function Tab({ course, current }: { course?: Course; current: boolean }) {
  return (
    <button
      type="button"
      className="courses-tab truncate"
      aria-current={current && "page"}
      title={course && (course.name ?? course.code)}
      onClick={() => showCourse(course?.id ?? null)}
    >
      {course && <CourseDot color={course.color} />} {course?.code ?? "All courses"}
    </button>
  );
}

function Sync({ courses }: { courses: Course[] }) {
  const syncing = courses.some((course) => course.syncing);
  const failed = courses.some(({ repos, feeds }) => [...repos, ...feeds].some(({ error }) => error));
  const [oldest] = courses.flatMap((course) => course.synced_at ?? []).sort((a, b) => Date.parse(a) - Date.parse(b));
  return (
    <>
      {oldest && (
        <span className="caption">
          {failed ? "Last tried" : "Synced"} <Ago time={oldest} />
        </span>
      )}
      <Button icon={RefreshCw} busy={syncing} onClick={() => orToast(call("sync_courses", {}))}>
        Sync now
      </Button>
    </>
  );
}
