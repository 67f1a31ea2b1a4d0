import { Play, Repeat } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Forecast, Recalled } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { Loading } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { useNow } from "../controls/useNow";
import { day } from "../format/clock";
import { counted, exact } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { LessonButton } from "./LessonButton";
import { Quiz } from "./QuizCard";
import { selectConcept, useLedgerVersion } from "./state";
import { ConceptLine } from "./StateMark";

export const percent = (share: number) => `${Math.round(100 * share)}%`;

export function useReview(course: string | null) {
  const version = useLedgerVersion();
  const courses = useWorkspace((state) => state.courses);
  return useReply("review", { course }, { revision: [version, courses] });
}

export function Review({ course }: { course: string | null }) {
  const { last, error } = useReview(course);
  const now = useNow();
  const [quiz, setQuiz] = useState<string | null>(null);
  const askNext = () => orToast(call("repeat_question", { course }).then(setQuiz));
  if (!last)
    return (
      <div className="knowledge-page">
        {error ? <ErrorCallout error={error} /> : <Loading>Planning your review…</Loading>}
      </div>
    );
  const { due, due_count, repeatable, next, forecasts } = last.reply;

  return (
    <div className="knowledge-page" data-asking={quiz !== null}>
      {error && <ErrorCallout error={error} />}
      <section className="review-section" aria-label="Due today">
        <header>
          <h2>Due today{due_count > 0 && `: ${counted(due_count, "concept")}`}</h2>
          {repeatable > 0 && (
            <Button icon={Repeat} onClick={askNext}>
              Repeat earlier questions
            </Button>
          )}
          {due_count > 0 && (
            <LessonButton variant="primary" icon={Play} plan={{ kind: "review", course }}>
              Review with the tutor
            </LessonButton>
          )}
        </header>
        {due_count === 0 ? (
          <p className="review-none">
            {next === null
              ? "Nothing is due. A concept comes up for review once you have answered a question on it."
              : `Nothing is due today. Your next review is on ${day(next, now)}.`}
          </p>
        ) : (
          <ul className="concept-rows">
            {due.map((concept) => (
              <li key={concept.id}>
                <ConceptLine concept={concept} onOpen={selectConcept} />
              </li>
            ))}
          </ul>
        )}
        {due.length < due_count && <p className="caption">And {exact(due_count - due.length)} more.</p>}
      </section>
      {forecasts.map((forecast) => (
        <ExamForecast key={forecast.course} forecast={forecast} now={now} />
      ))}
      {quiz !== null && (
        <Dialog
          small
          title="Review"
          description={repeatable === 0 ? "That was the last one for today." : `${repeatable} left to get right.`}
          onClose={() => setQuiz(null)}
        >
          <Quiz
            key={quiz}
            id={quiz}
            takesFocus
            next={() => ({ label: repeatable === 0 ? "Done" : "Next", run: askNext })}
          />
        </Dialog>
      )}
    </div>
  );
}

function ExamForecast({ forecast, now }: { forecast: Forecast; now: number }) {
  const { course, date, recall, answered, unasked, weakest } = forecast;
  return (
    <section className="review-section" aria-label={`${course} exam`}>
      <h2>
        {course} exam, {day(date, now)}
      </h2>
      <div className="forecast">
        <strong>{percent(recall)}</strong>
        <p className="soft">
          Predicted recall that day of the {counted(answered, "concept")} you have been asked about, if you review
          nothing before it.{unasked > 0 && ` Not counted: ${exact(unasked)} that you were never asked about.`}
        </p>
      </div>
      <ul className="concept-rows" aria-label="Most likely to be forgotten">
        {weakest.map(({ concept, recall }: Recalled) => (
          <li key={concept.id}>
            <ConceptLine concept={concept} onOpen={selectConcept} />
            <span className="caption">{percent(recall)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
