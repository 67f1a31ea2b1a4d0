import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { CourseRole, RepoId } from "../api/generated";
import { chooseFolder } from "../api/system";
import { useAttempt } from "../api/useAttempt";
import { IconButton } from "../controls/Button";
import { Segments } from "../controls/Choices";
import { Field, Form, FormEnd, type Entered } from "../controls/Form";
import { showCourse } from "../state/courses";
import { ALL_ROLES, ROLES, takesLabel } from "./wording";

const ROLE_OPTIONS = ALL_ROLES.map((role) => [role, ROLES[role].name] as const);

interface Props {
  submit: string;
  /** The code of an existing course. Without it, the form asks for one. */
  course?: string;
  /** An existing repository. Without it, the form asks for a URL. */
  repo?: RepoId;
  suggested?: { code?: string; role: CourseRole };
  onClose?: () => void;
}

/** Adds a repository to a course. Either may be new. */
export function CourseForm({ submit, course, repo, suggested, onClose }: Props) {
  const [url, setUrl] = useState("");
  const [role, setRole] = useState(suggested?.role ?? "course-info");
  const { attempt, busy, error, clearError } = useAttempt();

  async function track(entered: Entered) {
    const membership = { code: course ?? entered("code").trim(), role, label: entered("label").trim() || null };
    const id = await (repo ? call("track_repo", { repo, membership }) : call("track_url", { url, membership }));
    onClose?.();
    if (course === undefined) showCourse(id);
  }

  async function pickFolder() {
    setUrl((await chooseFolder()) ?? url);
  }

  return (
    <Form onChange={clearError} onSubmit={(entered) => attempt(() => track(entered))}>
      {course === undefined && (
        <Field required autoFocus label="Course code" name="code" placeholder="DS300" defaultValue={suggested?.code} />
      )}
      {!repo && (
        <div className="course-address">
          <Field
            required
            label="Repository URL or folder"
            placeholder="A link to any page of it works"
            value={url}
            onChange={(event) => setUrl(event.target.value)}
          />
          <IconButton
            variant="plain"
            icon={FolderOpen}
            label="Choose a folder…"
            onClick={() => void attempt(pickFolder)}
          />
        </div>
      )}
      <div className="field">
        It holds
        <Segments<CourseRole> label="It holds" options={ROLE_OPTIONS} value={role} onChange={setRole} />
        <p className="caption">{ROLES[role].about}</p>
      </div>
      {takesLabel(role) && <Field label="Label (optional)" name="label" placeholder="Lab 3, or your group’s name" />}
      <FormEnd submit={submit} busy={busy} error={error} onCancel={onClose} />
    </Form>
  );
}
