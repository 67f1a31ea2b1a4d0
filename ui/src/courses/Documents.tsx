import { useState } from "react";
import type { Course, CourseDocument, DocumentType } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { SearchInput } from "../controls/Fields";
import { Loading } from "../controls/Placeholder";
import { DocumentCard } from "./DocumentCard";
import { Fold, Panel } from "./parts";
import { SummaryProblem } from "./SummaryProblem";
import { DOCUMENT_TYPES } from "./wording";
import "./documents.css";

const TYPES = Object.keys(DOCUMENT_TYPES) as DocumentType[];
/** The types that start folded: they are numerous, and rarely what a student is looking for. */
const FOLDED: DocumentType[] = ["lecture-notes", "general-info", "other"];
const MOST_RECENT = 5;

export function Documents({
  course: { id: course, documents: counts, documents_version, syncing },
}: {
  course: Course;
}) {
  const { last, error } = useReply("course_documents", { course }, { revision: documents_version });
  const [typed, setTyped] = useState("");
  const [only, setOnly] = useState<DocumentType | null>(null);

  if (error) return <ErrorCallout title="Could not list the documents" error={error} />;
  if (!last || (syncing && last.reply.length === 0)) return <Loading>Reading the course…</Loading>;

  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const narrowed = words.length > 0 || only !== null;
  const found = last.reply.filter(
    ({ type, title, path, summary }) =>
      (only ?? type) === type && words.every((word) => `${title} ${path} ${summary}`.toLowerCase().includes(word)),
  );
  const group = (title: string, documents: CourseDocument[], startsOpen: boolean, brief = false) => (
    <Fold key={`${title} ${String(narrowed)}`} title={title} count={documents.length} startsOpen={startsOpen}>
      <ul className="course-list">
        {documents.map((document) => (
          <DocumentCard key={document.repo + document.path} course={course} document={document} brief={brief} />
        ))}
      </ul>
    </Fold>
  );

  return (
    <Panel
      title="Documents"
      aside={<SearchInput label="Find a document" value={typed} onChange={(event) => setTyped(event.target.value)} />}
    >
      <SummaryProblem />
      {counts.length > 1 && (
        <div className="document-types" role="group" aria-label="Show only">
          {TYPES.filter((type) => counts.some((count) => count.type === type)).map((type) => (
            <Button
              key={type}
              small
              variant="quiet"
              aria-pressed={type === only}
              onClick={() => setOnly(type === only ? null : type)}
            >
              {DOCUMENT_TYPES[type]}
            </Button>
          ))}
        </div>
      )}
      {found.length === 0 && (
        <p className="course-none" role="status">
          {narrowed
            ? "No title, path or summary has those words."
            : "No documents yet. Those in the course’s repositories show up here, and so does a syllabus that you drop on this page."}
        </p>
      )}
      {!narrowed && group("Changed recently", lastChanged(found), true, true)}
      {TYPES.map((type) =>
        group(
          DOCUMENT_TYPES[type],
          found.filter((document) => document.type === type),
          narrowed || !FOLDED.includes(type),
        ),
      )}
    </Panel>
  );
}

function lastChanged(documents: CourseDocument[]): CourseDocument[] {
  const at = ({ changed_at }: CourseDocument) => Date.parse(changed_at ?? "");
  return documents
    .filter(({ changed_at }) => changed_at !== null)
    .sort((a, b) => at(b) - at(a))
    .slice(0, MOST_RECENT);
}
