import { GitCommitHorizontal } from "lucide-react";
import { useState } from "react";
import type { Activity as Work, CourseId, OwnCommit } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { counted, exact } from "../format/quantities";
import { Ago } from "../controls/Ago";
import { CommitId } from "../repo/CommitId";
import { editCourse } from "./actions";
import { Fold, Panel } from "./parts";
import { Tick } from "./Tick";

interface Props {
  course: CourseId;
  activity: Work;
}

export function Activity({ course, activity }: Props) {
  const { commits, authors, confirmed } = activity;
  return (
    <Panel title="Your last commits">
      {commits.length === 0 ? (
        <p className="course-none">No commit of yours was found. Starter code does not count.</p>
      ) : (
        <ul className="course-list">
          {commits.map((commit) => (
            <Commit key={commit.alias + commit.commit} {...commit} />
          ))}
        </ul>
      )}
      <Fold title="Which authors are you?" count={authors.length} startsOpen={!confirmed}>
        <Authors course={course} activity={activity} />
      </Fold>
    </Panel>
  );
}

function Commit({ alias, commit, at, subject, files, file_count }: OwnCommit) {
  return (
    <li className="own-commit">
      <GitCommitHorizontal />
      <div>
        <strong>{subject}</strong>
        <p className="caption">
          {alias} · <CommitId id={commit} /> · <Ago time={at} />
        </p>
        <ul className="caption" aria-label="Files">
          {files.map((file) => (
            <li key={file} className="truncate" title={file}>
              <code>{file}</code>
            </li>
          ))}
          {file_count > files.length && <li>and {exact(file_count - files.length)} more</li>}
        </ul>
      </div>
    </li>
  );
}

function Authors({ course, activity: { authors, confirmed } }: Props) {
  const [edited, setEdited] = useState<string[] | null>(null);
  const mine = edited ?? authors.filter((author) => author.mine).map(({ email }) => email);

  async function save(value: string[] | null) {
    await editCourse(course, { field: "authors", value });
    setEdited(null);
  }

  return (
    <div className="course-card course-authors">
      <p className="caption" role="status">
        {confirmed ? "Confirmed by you." : "This is a guess."} Only the ticked authors’ commits count as your work.
      </p>
      {authors.map(({ name, email, commits }) => (
        <label key={name + email}>
          <Tick
            checked={mine.includes(email)}
            onChange={(checked) => setEdited(checked ? [...mine, email] : mine.filter((other) => other !== email))}
          />
          <span className="truncate" title={email}>
            {name} <span className="soft">{email}</span>
          </span>
          <span className="caption">{counted(commits, "commit")}</span>
        </label>
      ))}
      <footer>
        <Button small disabled={confirmed && !edited} onClick={() => orToast(save(mine))}>
          Confirm
        </Button>
        {confirmed && (
          <Button small variant="quiet" onClick={() => orToast(save(null))}>
            Go back to the guess
          </Button>
        )}
      </footer>
    </div>
  );
}
