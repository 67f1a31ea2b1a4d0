import { EyeOff, MessageSquare, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../api/core";
import type { ConceptDetail, ConceptSource, CorrectionView, Evidence } from "../api/generated";
import { Ago } from "../controls/Ago";
import { IconButton } from "../controls/Button";
import { Clamped } from "../controls/Clamped";
import { orToast } from "../controls/toasts";
import { showSource, useCourses } from "../state/courses";
import { openChat } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { correctConcept } from "./actions";
import { StateMark } from "./StateMark";

const KINDS = {
  correct: { state: "known", word: "Right" },
  missed: { state: "missed", word: "Wrong" },
  "dont-know": { state: "dont-know", word: "Didn’t know" },
  taught: { state: "taught", word: "Taught" },
} as const;

const VIAS = {
  tutor: "with the tutor",
  practice: "in practice",
  review: "in a review",
  rehearsal: "in a rehearsal",
  student: "by your own word",
};

export function PanelSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="concept-section">
      <h3>{title}</h3>
      <ul aria-label={title}>{children}</ul>
    </div>
  );
}

export function EvidenceList({ detail: { concept, evidence, added } }: { detail: ConceptDetail }) {
  return (
    <PanelSection title="Evidence">
      {evidence.map((each) => (
        <EvidenceRow key={JSON.stringify([each.entry, each.kind])} concept={concept.id} evidence={each} />
      ))}
      {added !== null && (
        <li className="caption">
          <p>
            {concept.kind === "truth" ? "Proposed" : "Noted"} by the tutor <Ago time={added} />
          </p>
        </li>
      )}
      {added === null && evidence.length === 0 && <li className="caption">You have not been asked about this yet.</li>}
    </PanelSection>
  );
}

function EvidenceRow({ concept, evidence }: { concept: string; evidence: Evidence }) {
  const { entry, kind, via, chat, question, answer } = evidence;
  const inSight = useWorkspace((state) => chat !== null && chat in state.chats);
  const disregard = () =>
    correctConcept(concept, { field: "disregard", value: { entry, kind } }, "It no longer counts");
  return (
    <li>
      <div>
        <p className="evidence-head caption">
          <StateMark state={KINDS[kind].state}>{KINDS[kind].word}</StateMark>
          <span>
            {via && `${VIAS[via]}, `}
            <Ago time={entry.at} />
          </span>
        </p>
        {question !== null && (
          <p>
            <Clamped>{question}</Clamped>
          </p>
        )}
        {answer !== null && <p className="caption">You picked: {answer}</p>}
      </div>
      {chat !== null && inSight && (
        <IconButton small icon={MessageSquare} label="Open its chat" onClick={() => openChat(chat)} />
      )}
      <IconButton small icon={EyeOff} label="Do not count this" onClick={() => orToast(disregard())} />
    </li>
  );
}

export function Sources({ sources }: { sources: ConceptSource[] }) {
  const members = useCourses().flatMap(({ id, repos }) => repos.map((member) => ({ ...member, course: id })));
  if (sources.length === 0) return null;
  return (
    <PanelSection title={sources.length === 1 ? "Source" : "Sources"}>
      {sources.map(({ repo, alias, path, lines, quote }, index) => {
        const label = `${alias}/${path}${lines ? `:${lines.first}` : ""}`;
        // A ledger from another computer has other ids for the same repositories.
        const own = members.find((each) => each.repo === repo) ?? members.find((each) => each.alias === alias);
        return (
          <li key={index}>
            <div>
              {own ? (
                <button
                  type="button"
                  className="text-button"
                  onClick={() => showSource({ course: own.course, place: { ...own, path }, line: lines?.first })}
                >
                  {label}
                </button>
              ) : (
                <p>{label}</p>
              )}
              {quote !== null && (
                <blockquote>
                  <Clamped>{quote}</Clamped>
                </blockquote>
              )}
            </div>
          </li>
        );
      })}
    </PanelSection>
  );
}

export function Corrections({ corrections }: { corrections: CorrectionView[] }) {
  if (corrections.length === 0) return null;
  return (
    <PanelSection title="Your corrections">
      {corrections.map(({ entry, text }, index) => (
        <li key={index}>
          <div>
            <p className="concept-statement">{text}</p>
            <p className="caption">
              <Ago time={entry.at} />
            </p>
          </div>
          <IconButton
            small
            icon={Undo2}
            label="Undo this"
            onClick={() => orToast(call("undo_correction", { entry }))}
          />
        </li>
      ))}
    </PanelSection>
  );
}
