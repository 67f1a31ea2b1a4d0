import { ChevronDown, Plus, Trash2, X } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";
import { call } from "../api/core";
import type { Course, CourseRepo, CourseRole, Membership, Repo } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Switch } from "../controls/Choices";
import { SavedInput } from "../controls/Fields";
import { Menu, MenuChoices } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { useSavedText, type SavedText } from "../controls/useSavedText";
import { RepoSource } from "../repo/RepoSource";
import { StateBadge } from "../repo/StateBadge";
import { useRepoFields } from "../repo/useRepoFields";
import { openDialog } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { editCourse, removeCourse, untrackRepo } from "./actions";
import { Panel } from "./parts";
import { RepoProblem } from "./RepoProblems";
import { ALL_ROLES, ROLES, takesLabel } from "./wording";
import "./settings.css";

export function CourseSettings({ course }: { course: Course }) {
  const repos = useWorkspace((state) => state.repos);
  return (
    <div className="course-settings">
      <Panel
        title="Repositories"
        aside={
          <Button small variant="quiet" icon={Plus} onClick={() => openDialog({ kind: "add-repo", code: course.code })}>
            Add repository
          </Button>
        }
      >
        {course.repos.length === 0 && <p className="course-none">This course has no repository to read.</p>}
        {course.repos.map((member) => {
          const repo = repos[member.repo];
          return repo && <Member key={repo.id} course={course} member={member} repo={repo} />;
        })}
      </Panel>
      <Panel title="Details">
        <Details course={course} />
      </Panel>
      <footer>
        <Button icon={Trash2} onClick={() => orToast(removeCourse(course))}>
          Remove this course
        </Button>
        <p className="caption">Its repositories stay among your global ones.</p>
      </footer>
    </div>
  );
}

function Member({ course, member, repo }: { course: Course; member: CourseRepo; repo: Repo }) {
  const { url } = useRepoFields(repo);
  const { alias, role } = member;
  const change = (changed: Partial<Membership>) =>
    call("track_repo", { repo: repo.id, membership: { code: course.code, role, label: member.label, ...changed } });
  const label = useSavedText(member.label ?? "", (text) => change({ label: text.trim() || null }));

  return (
    <div className="course-card course-member" role="group" aria-label={`Repository ${alias}`}>
      <header>
        <strong className="truncate">{alias}</strong>
        <StateBadge state={repo.state} />
        <Menu
          trigger={
            <Button small aria-label={`Holds: ${ROLES[role].name}`}>
              {ROLES[role].name}
              <ChevronDown />
            </Button>
          }
        >
          <MenuChoices<CourseRole>
            label={`What ${alias} holds`}
            options={ALL_ROLES.map((value) => ({ value, ...ROLES[value] }))}
            value={role}
            onChange={(to) => orToast(change({ role: to, label: takesLabel(to) ? member.label : null }))}
          />
        </Menu>
        <IconButton
          small
          icon={X}
          label={`Take ${alias} out of the course`}
          onClick={() => orToast(untrackRepo(course, member))}
        />
      </header>
      <RepoSource repo={repo} url={url} />
      {member.folders.length > 0 && (
        <p className="caption">
          Only {member.folders.map((folder) => `${folder}/`).join(" and ")} is read, since you added it by that folder.
          To read all of it, take the folder out of the repository’s filter.
        </p>
      )}
      {takesLabel(role) && <TextSetting field={label} label="Label" placeholder="Lab 3, or your group’s name" />}
      <RepoProblem course={course} member={member} />
    </div>
  );
}

function Details({ course }: { course: Course }) {
  const zones = useId();
  const save = (field: "code" | "time_zone" | "deadline_hints") => (value: string) =>
    editCourse(course.id, { field, value });
  const code = useSavedText(course.code, save("code"));
  const zone = useSavedText(course.time_zone, save("time_zone"));
  const hints = useSavedText(course.deadline_hints, save("deadline_hints"));
  const pages = useSavedText(course.pages_url ?? "", (text) =>
    editCourse(course.id, { field: "pages_url", value: text.trim() || null }),
  );

  return (
    <div className="course-card">
      <TextSetting field={code} label="Course code" />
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

function TextSetting({ about, ...input }: SettingProps & ComponentProps<"input">) {
  return (
    <Setting field={input.field} label={input.label} about={about}>
      <SavedInput {...input} />
    </Setting>
  );
}
