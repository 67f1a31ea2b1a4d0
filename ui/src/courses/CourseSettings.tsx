import { ChevronDown, FileText, Plus, Trash2, X } from "lucide-react";
import { call } from "../api/core";
import type { Course, CourseRepo, CourseRole, Membership, Repo } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { Menu, MenuChoices } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { useSavedText } from "../controls/useSavedText";
import { RepoSource } from "../repo/RepoSource";
import { StateBadge } from "../repo/StateBadge";
import { useRepoFields } from "../repo/useRepoFields";
import { openDialog } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { pickSyllabus, removeCourse, untrackRepo } from "./actions";
import { Details, TextSetting } from "./Details";
import { Feeds } from "./feeds/Feeds";
import { Panel } from "./parts";
import { RepoProblem } from "./RepoProblems";
import { ALL_ROLES, ROLES, takesLabel } from "./wording";
import "./settings.css";

export function CourseSettings({ course }: { course: Course }) {
  const repos = useWorkspace((state) => state.repos);
  return (
    <div className="course-settings">
      <div>
        <Panel
          title="Repositories"
          aside={
            <div className="course-actions">
              <Button small variant="quiet" icon={Plus} onClick={() => orToast(pickSyllabus({ code: course.code }))}>
                Add syllabus
              </Button>
              <Button
                small
                variant="quiet"
                icon={Plus}
                onClick={() => openDialog({ kind: "add-repo", code: course.code })}
              >
                Add repository
              </Button>
            </div>
          }
        >
          {course.repos.length === 0 && <p className="course-none">This course has no repository to read.</p>}
          {course.repos.map((member) => {
            const repo = repos[member.repo];
            if (member.copy_of !== null) return <Copy key={member.repo} course={course} member={member} />;
            return repo && <Member key={repo.id} course={course} member={member} repo={repo} />;
          })}
        </Panel>
        <Feeds course={course} />
      </div>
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

interface MemberProps {
  course: Course;
  member: CourseRepo;
}

function TakeOut({ course, member }: MemberProps) {
  const label = `Take ${member.copy_of ?? member.alias} out of the course`;
  return <IconButton small icon={X} label={label} onClick={() => orToast(untrackRepo(course, member))} />;
}

/** A lone syllabus. */
function Copy({ course, member }: MemberProps) {
  return (
    <div className="course-card course-member" role="group" aria-label={`File ${member.copy_of ?? ""}`}>
      <header>
        <FileText className="soft" />
        <strong className="truncate course-member-name">{member.copy_of}</strong>
        <Button small onClick={() => orToast(pickSyllabus({ code: course.code, replaces: member.repo }))}>
          Replace…
        </Button>
        <TakeOut course={course} member={member} />
      </header>
      <p className="caption">Lectern reads its own copy. If the staff publish a newer one, replace it.</p>
      <RepoProblem course={course} member={member} />
    </div>
  );
}

function Member({ course, member, repo }: MemberProps & { repo: Repo }) {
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
        <TakeOut course={course} member={member} />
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
