import { useId, useMemo, useState } from "react";
import { call } from "../api/core";
import type { ConceptDetail, ConceptEdit, ConceptKind } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { FieldError } from "../controls/Callout";
import { Segments } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { SearchInput } from "../controls/Fields";
import { Field, Form, FormEnd, type Entered } from "../controls/Form";
import { useCourses } from "../state/courses";
import { NO_FILTER } from "./state";
import { ConceptLine } from "./StateMark";

const KINDS = [
  ["truth", "This is true"],
  ["misconception", "This is a misconception"],
] as const;

export function EditDialog({ detail: { concept, courses }, onClose }: { detail: ConceptDetail; onClose: () => void }) {
  const [kind, setKind] = useState(concept.kind);
  const { attempt, busy, error } = useAttempt();
  const tracked = useCourses();
  const codes = useId();
  const [course = ""] = courses;

  async function save(entered: Entered) {
    const statement = entered("statement");
    const code = entered("course");
    const edits: ConceptEdit[] = [];
    if (statement !== concept.statement) edits.push({ field: "statement", value: statement });
    if (kind !== concept.kind) edits.push({ field: "kind", value: kind });
    if (code !== course) edits.push({ field: "course", value: code });
    await call("correct_concept", { concept: concept.id, edits });
    onClose();
  }

  return (
    <Dialog small title="Correct this concept" description="Its answers and links stay with it." onClose={onClose}>
      <Form onSubmit={(entered) => attempt(() => save(entered))}>
        <label className="field">
          Statement
          <textarea
            name="statement"
            className="input statement-input"
            defaultValue={concept.statement}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              event.currentTarget.form?.requestSubmit();
            }}
          />
        </label>
        <Segments<ConceptKind> label="Kind" options={KINDS} value={kind} onChange={setKind} />
        <Field label="Course" name="course" list={codes} placeholder="None" defaultValue={course} />
        <datalist id={codes}>
          {tracked.map(({ code }) => (
            <option key={code} value={code} />
          ))}
        </datalist>
        <FormEnd submit="Save" busy={busy} error={error} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

interface PickProps {
  title: string;
  description: string;
  except: string;
  onPick: (concept: string) => Promise<unknown>;
  onClose: () => void;
}

export function PickDialog({ title, description, except, onPick, onClose }: PickProps) {
  const [search, setSearch] = useState("");
  const args = useMemo(() => ({ filter: { ...NO_FILTER, search } }), [search]);
  const found = useReply("knowledge", args, { debounceMs: 60 });
  const { attempt, error } = useAttempt();
  const others = found.last?.reply.concepts.filter(({ id }) => id !== except);

  return (
    <Dialog small title={title} description={description} onClose={onClose}>
      <div>
        <SearchInput label="Search concepts" value={search} onChange={(event) => setSearch(event.target.value)} />
      </div>
      <FieldError error={error ?? found.error ?? null} />
      <ul className="concept-choices" aria-label="Concepts">
        {others?.map((concept) => (
          <li key={concept.id}>
            <ConceptLine concept={concept} onOpen={(id) => void attempt(() => onPick(id).then(onClose))} />
          </li>
        ))}
        {others?.length === 0 && <li className="soft">No other concept matches.</li>}
      </ul>
    </Dialog>
  );
}
