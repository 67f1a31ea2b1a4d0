import { ArrowRight, Check, X } from "lucide-react";
import { useEffect, useId, useRef } from "react";
import { call } from "../api/core";
import type { NodeId, QuizResult, TurnId } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { orToast } from "../controls/toasts";
import { Markdown } from "../markdown/deferred";
import { useWorkspace } from "../state/workspace";
import { sendOrDraft } from "./actions";
import { showConcept, useLedgerVersion } from "./state";
import { ConceptLine, StateMark } from "./StateMark";
import "./quiz.css";

const VERDICTS = {
  correct: { state: "known", word: "Right" },
  missed: { state: "missed", word: "Not quite" },
  "dont-know": { state: "dont-know", word: "Good to know where to start" },
  taught: { state: "taught", word: "Taught" },
} as const;

/** A quiz in a chat. Only a quiz in the last turn offers a follow-up. */
export function QuizCard({ data, turn, chat }: { data: unknown; turn: TurnId; chat: NodeId }) {
  const isLast = useWorkspace(({ chats }) => chats[chat]?.head === turn && !chats[chat].streaming);
  if (typeof data !== "string") return null;
  const next = ({ follow_up: text }: QuizResult) => ({
    label: text,
    run: () => orToast(sendOrDraft(chat, text)),
  });
  return <Quiz id={data} next={isLast ? next : undefined} />;
}

interface Props {
  id: string;
  takesFocus?: boolean;
  /** The button that continues once the quiz is answered. */
  next?: (result: QuizResult) => { label: string; run: () => void };
}

export function Quiz({ id, takesFocus, next }: Props) {
  const asked = useReply("quiz", { quiz: id }, { revision: useLedgerVersion() });
  const { attempt, busy, error } = useAttempt();
  const card = useRef<HTMLDivElement>(null);
  const questionId = useId();
  const quiz = asked.last?.reply;
  const loaded = Boolean(quiz);
  const answered = Boolean(quiz?.result);

  useEffect(() => {
    if (takesFocus && loaded) card.current?.focus();
  }, [takesFocus, loaded]);
  // After an answer, the focus moves to the next button, and the explanation is scrolled into view.
  useEffect(() => {
    if (!answered || !card.current?.contains(document.activeElement)) return;
    card.current.querySelector<HTMLElement>(".quiz-next")?.focus();
    card.current.scrollIntoView({ block: "nearest" });
  }, [answered]);

  if (quiz === undefined) return <FieldError error={asked.error ?? null} />;
  if (quiz === null) return <p className="caption">This quiz was erased with your knowledge graph.</p>;
  const { question, options, result } = quiz;
  const onward = result && next?.(result);
  const pick = (picked: number | null) => {
    if (!result && !busy) void attempt(() => call("answer_quiz", { quiz: id, picked }));
  };

  return (
    <div
      ref={card}
      className="quiz"
      role="group"
      aria-label="Quiz"
      aria-describedby={questionId}
      tabIndex={-1}
      onKeyDown={({ key, ctrlKey, metaKey, altKey }) => {
        if (/^[1-9]$/.test(key) && Number(key) <= options.length && !ctrlKey && !metaKey && !altKey)
          pick(Number(key) - 1);
      }}
    >
      <div id={questionId} className="quiz-question">
        <Markdown text={question} />
      </div>
      {options.map((option, index) => {
        const grade = index === result?.correct ? "right" : index === result?.picked ? "wrong" : undefined;
        return (
          <button
            key={option}
            type="button"
            className="quiz-option"
            data-grade={grade}
            aria-disabled={answered}
            onClick={() => pick(index)}
          >
            <span className="quiz-key" aria-hidden>
              {grade === "right" ? <Check /> : grade === "wrong" ? <X /> : index + 1}
            </span>
            <div className="quiz-text">
              <Markdown text={option} />
            </div>
            {grade && <span className="quiz-grade">{index === result?.picked ? "Your answer" : "Right answer"}</span>}
          </button>
        );
      })}
      {!result && (
        <Button variant="quiet" small onClick={() => pick(null)}>
          I don’t know
        </Button>
      )}
      <FieldError error={error} />
      <div className="quiz-result" role="status">
        {result && <StateMark state={VERDICTS[result.kind].state}>{VERDICTS[result.kind].word}</StateMark>}
        {result?.explanation && <Markdown text={result.explanation} />}
      </div>
      {result?.concept && !takesFocus && <ConceptLine concept={result.concept} onOpen={showConcept} />}
      {onward && (
        <Button className="quiz-next" icon={ArrowRight} onClick={onward.run}>
          {onward.label}
        </Button>
      )}
    </div>
  );
}
