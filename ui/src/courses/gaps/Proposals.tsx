import { Check, GraduationCap, Sparkles } from "lucide-react";
import { call } from "../../api/core";
import type { Course, CourseId, DateProposal } from "../../api/generated";
import { Button } from "../../controls/Button";
import { orToast } from "../../controls/toasts";
import { useNow } from "../../controls/useNow";
import { dayAndTime } from "../../format/clock";
import { Caution, Tag } from "../parts";
import { SourceLink } from "../SourceLink";
import { confirmProposal } from "./actions";

/** The dates that a model has proposed. None is in the calendar until the student confirms it. */
export function Proposals({ course: { id, proposals } }: { course: Course }) {
  if (proposals.length === 0) return null;
  return (
    <ul className="course-list" aria-label="Proposed dates">
      {proposals.map((proposal) => (
        <Proposal key={proposal.id} course={id} proposal={proposal} />
      ))}
    </ul>
  );
}

function Proposal({ course, proposal }: { course: CourseId; proposal: DateProposal }) {
  const now = useNow();
  const { id, title, kind, source, derived, proposed_by } = proposal;
  return (
    <li className="gap" aria-label={title}>
      <div>
        <p className="course-tags">
          <strong>{`${title}: ${dayAndTime(proposal, now)}`}</strong>
          {kind === "exam" && (
            <Tag tone="accent" icon={GraduationCap}>
              Exam
            </Tag>
          )}
          <Tag icon={Sparkles}>{`Proposed by ${proposed_by}`}</Tag>
        </p>
        <blockquote className="gap-quote">{source.quote}</blockquote>
        {derived && <Caution>The quote does not give this day. The model worked it out, so check it.</Caution>}
        <SourceLink course={course} place={source} line={source.line} location={source.location} />
      </div>
      <div className="course-actions">
        <Button small icon={Check} onClick={() => orToast(confirmProposal(course, proposal))}>
          Confirm
        </Button>
        <Button small variant="quiet" onClick={() => orToast(call("decline_proposal", { course, proposal: id }))}>
          Skip
        </Button>
      </div>
    </li>
  );
}
