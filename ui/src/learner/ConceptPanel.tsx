import { Check, Dumbbell, Ellipsis, Link2, Merge, Pencil, Trash2, Unlink, X } from "lucide-react";
import { useState } from "react";
import type { ConceptDetail, ConceptLinkType, ConceptView } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button, IconButton } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { Loading } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { useNow } from "../controls/useNow";
import { day, onLocalClock } from "../format/clock";
import { correctConcept } from "./actions";
import { EditDialog, PickDialog } from "./ConceptDialogs";
import { Corrections, EvidenceList, PanelSection, Sources } from "./Evidence";
import { LessonButton } from "./LessonButton";
import { selectConcept, useLedgerVersion } from "./state";
import { ConceptLine, ConceptMarks } from "./StateMark";
import "./panel.css";

export function ConceptPanel({ id }: { id: string }) {
  const { last, error } = useReply("concept", { concept: id }, { revision: useLedgerVersion() });
  if (last?.reply === null) return null;
  return (
    <section
      className="concept-panel"
      aria-label="Concept"
      onKeyDown={(event) => {
        // A dialog's and a menu's keys arrive here too, through their portals.
        const own = event.target instanceof Node && event.currentTarget.contains(event.target);
        if (own && event.key === "Escape") selectConcept(null);
      }}
    >
      {error && <ErrorCallout error={error} />}
      {last ? <Detail key={last.reply.concept.id} detail={last.reply} /> : !error && <Loading>Opening…</Loading>}
    </section>
  );
}

function Detail({ detail }: { detail: ConceptDetail }) {
  const { concept, courses, due } = detail;
  const { id } = concept;
  const [dialog, setDialog] = useState<"edit" | "merge" | "prerequisite" | null>(null);
  const now = useNow();
  const review = due && (due <= onLocalClock(now).date ? "Review today" : `Review ${day(due, now)}`);
  const close = () => setDialog(null);
  const markAs = (value: "correct" | "dont-know") => orToast(correctConcept(id, { field: "state", value }));

  return (
    <>
      <header>
        <ConceptMarks concept={concept} />
        <Menu trigger={<IconButton small icon={Ellipsis} label="Change this concept" />}>
          <MenuItem icon={Link2} onSelect={() => setDialog("prerequisite")}>
            Add a prerequisite…
          </MenuItem>
          <MenuItem icon={Merge} onSelect={() => setDialog("merge")}>
            Merge into another…
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            icon={Trash2}
            onSelect={() => orToast(correctConcept(id, { field: "delete" }, "Deleted the concept"))}
          >
            Delete
          </MenuItem>
        </Menu>
        <IconButton small icon={X} label="Close the concept" onClick={() => selectConcept(null)} />
      </header>
      <div>
        <h2>{concept.statement}</h2>
        <p className="caption">{[...courses, review].filter(Boolean).join(" · ")}</p>
      </div>
      <div className="concept-buttons">
        <LessonButton small icon={Dumbbell} plan={{ kind: "concept", concept: id }}>
          Practise
        </LessonButton>
        <Button
          small
          icon={concept.state === "known" ? X : Check}
          onClick={() => markAs(concept.state === "known" ? "dont-know" : "correct")}
        >
          {concept.state === "known" ? "I’m not sure" : concept.kind === "truth" ? "I know this" : "I know better"}
        </Button>
        <Button small icon={Pencil} onClick={() => setDialog("edit")}>
          Correct…
        </Button>
      </div>

      <EvidenceList detail={detail} />
      <Sources sources={detail.sources} />
      <Links title="Needs" type="requires" concepts={detail.requires} ends={(other) => [other, id]} />
      <Links title="Needed for" type="requires" concepts={detail.required_by} ends={(other) => [id, other]} />
      <Links title="Supported by" type="supports" concepts={detail.supported_by} ends={(other) => [other, id]} />
      <Links title="Supports" type="supports" concepts={detail.supports} ends={(other) => [id, other]} />
      <Corrections corrections={detail.corrections} />

      {dialog === "edit" && <EditDialog detail={detail} onClose={close} />}
      {dialog === "merge" && (
        <PickDialog
          title="Merge into another concept"
          description="The one that you pick keeps its wording, and gains this one’s answers and links."
          except={id}
          onPick={async (value) => {
            await correctConcept(id, { field: "merge_into", value }, "Merged the two concepts");
            selectConcept(value);
          }}
          onClose={close}
        />
      )}
      {dialog === "prerequisite" && (
        <PickDialog
          title="Add a prerequisite"
          description="Pick what has to be understood first."
          except={id}
          onPick={(from) => correctConcept(from, { field: "link", value: { to: id, type: "requires" } })}
          onClose={close}
        />
      )}
    </>
  );
}

interface LinksProps {
  title: string;
  type: ConceptLinkType;
  concepts: ConceptView[];
  ends: (other: string) => [from: string, to: string];
}

function Links({ title, type, concepts, ends }: LinksProps) {
  function unlink(other: string) {
    const [from, to] = ends(other);
    orToast(correctConcept(from, { field: "unlink", value: { to, type } }, "Removed the link"));
  }
  if (concepts.length === 0) return null;
  return (
    <PanelSection title={title}>
      {concepts.map((concept) => (
        <li key={concept.id}>
          <ConceptLine concept={concept} onOpen={selectConcept} />
          <IconButton small icon={Unlink} label="Remove this link" onClick={() => unlink(concept.id)} />
        </li>
      ))}
    </PanelSection>
  );
}
