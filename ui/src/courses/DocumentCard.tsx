import { MessageSquare, Sparkles } from "lucide-react";
import { useState } from "react";
import type { CourseDocument, CourseId, DocumentField, FieldValue } from "../api/generated";
import { Ago } from "../controls/Ago";
import { Button } from "../controls/Button";
import { ExternalLink } from "../controls/ExternalLink";
import { orToast } from "../controls/toasts";
import { pathOf } from "../format/paths";
import { MapButton } from "../learner/Readiness";
import { showSource } from "../state/courses";
import { askAbout } from "./actions";
import { Tag } from "./parts";
import { fieldName } from "./wording";

const FIRST_VALUES = 3;

interface Props {
  course: CourseId;
  document: CourseDocument;
  /** Whether to leave out the summary and the fields. */
  brief: boolean;
}

export function DocumentCard({ course, document, brief }: Props) {
  const { title, summary, summary_by, changed_at, url, mention } = document;
  const fields = document.fields.filter(({ key, values }) => key !== "title" || values[0]?.text !== title);
  const open = (value?: FieldValue) =>
    showSource({ course, place: document, line: value?.line, location: value?.location });

  return (
    <li className="course-document" aria-label={title}>
      <header>
        <div>
          <button type="button" className="course-opener" onClick={() => open()}>
            {title}
          </button>
          <p className="caption">
            {pathOf(document)}
            {changed_at && (
              <>
                {" · changed "}
                <Ago time={changed_at} />
              </>
            )}
          </p>
        </div>
        {url && <ExternalLink href={url}>Public page</ExternalLink>}
        <MapButton place={document}>Map this document</MapButton>
        <Button small variant="quiet" icon={MessageSquare} onClick={() => orToast(askAbout(course, mention))}>
          Ask about this
        </Button>
      </header>
      {!brief && summary && (
        <p className="document-summary">
          {summary} {summary_by !== null && <Tag icon={Sparkles}>{`Model-written, by ${summary_by}`}</Tag>}
        </p>
      )}
      {!brief && fields.length > 0 && (
        <dl>
          {fields.map((field) => (
            <FieldValues key={field.key} field={field} onOpen={open} />
          ))}
        </dl>
      )}
    </li>
  );
}

function FieldValues({
  field: { key, values },
  onOpen,
}: {
  field: DocumentField;
  onOpen: (value: FieldValue) => void;
}) {
  const [all, setAll] = useState(false);
  // "Show 1 more" would take as much room as the value that it hides.
  const long = values.length > FIRST_VALUES + 1;
  return (
    <>
      <dt>{fieldName(key)}</dt>
      <dd>
        {(long && !all ? values.slice(0, FIRST_VALUES) : values).map((value, index) => (
          <button key={index} type="button" className="field-value" onClick={() => onOpen(value)}>
            {value.text} <span>{value.location}</span>
          </button>
        ))}
        {long && (
          <button type="button" className="text-button" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show ${values.length - FIRST_VALUES} more`}
          </button>
        )}
      </dd>
    </>
  );
}
