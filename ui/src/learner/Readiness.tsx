import { Dumbbell, Presentation, Waypoints } from "lucide-react";
import type { Course, CourseId, CoursePlace } from "../api/generated";
import { useReply } from "../api/useReply";
import { FieldError } from "../controls/Callout";
import { useNow } from "../controls/useNow";
import { day } from "../format/clock";
import { counted } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { LessonButton } from "./LessonButton";
import { percent, useReview } from "./Review";
import { showConcept, showReview, useLedgerVersion } from "./state";
import { ConceptLine } from "./StateMark";
import "./readiness.css";

const LISTED = 3;

function useReadiness(course: CourseId, assignment: string) {
  const version = useLedgerVersion();
  const documents = useWorkspace((state) => state.courses?.courses.find(({ id }) => id === course));
  return useReply("readiness", { course, assignment }, { revision: [version, documents] });
}

interface Props {
  course: CourseId;
  assignment: string;
}

/** Under an assignment: the concepts that it needs, and the buttons to prepare for it. */
export function LabReadiness({ course, assignment }: Props) {
  const { last, error } = useReadiness(course, assignment);
  if (!last?.reply) return <FieldError error={error ?? null} />;
  const { text, weak, to_practise, to_map, can_rehearse } = last.reply;
  if (text === null && !to_map && !can_rehearse) return null;
  return (
    <div className="readiness" role="group" aria-label="Readiness">
      {text !== null && <p className="caption">{text}</p>}
      {weak.slice(0, LISTED).map((concept) => (
        <ConceptLine key={concept.id} concept={concept} onOpen={showConcept} />
      ))}
      <div className="readiness-buttons">
        {to_practise > 0 && <Practise course={course} assignment={assignment} />}
        {to_map && <MapButton place={to_map}>Map its ideas</MapButton>}
        {can_rehearse && (
          <LessonButton
            small
            variant="quiet"
            icon={Presentation}
            title="Be asked about your own changes, as when a lab is approved"
            plan={{ kind: "rehearsal", course, assignment }}
          >
            Rehearse
          </LessonButton>
        )}
      </div>
    </div>
  );
}

/** The Practise button of a nudge, whose own text says how many ideas were missed. */
export function NudgePractise(props: Props) {
  const weak = useReadiness(props.course, props.assignment).last?.reply?.weak ?? [];
  return weak.length > 0 && <Practise {...props} />;
}

function Practise({ course, assignment }: Props) {
  return (
    <LessonButton small icon={Dumbbell} plan={{ kind: "practice", course, assignment }}>
      Practise
    </LessonButton>
  );
}

export function MapButton({ place: { repo, path }, children }: { place: CoursePlace; children: string }) {
  return (
    <LessonButton
      small
      variant="quiet"
      icon={Waypoints}
      title="Have the model add the concepts in it to your knowledge graph"
      plan={{ kind: "map", repo, path }}
    >
      {children}
    </LessonButton>
  );
}

/** A course's predicted recall at its exam, and a link to its review. */
export function CourseRecall({ course: { code } }: { course: Course }) {
  const review = useReview(code).last?.reply;
  const now = useNow();
  const [forecast] = review?.forecasts ?? [];
  if (!review || (!forecast && review.due_count === 0)) return null;
  return (
    <p className="caption">
      {forecast && `Predicted recall at the exam on ${day(forecast.date, now)}: ${percent(forecast.recall)}. `}
      <button type="button" className="text-button" onClick={() => showReview(code)}>
        {review.due_count > 0 ? `Review ${counted(review.due_count, "concept")}` : "See your review"}
      </button>
    </p>
  );
}
