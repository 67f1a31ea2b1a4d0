import { MessageSquare } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import type { CourseId, CoursePlace, Nudge } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { ErrorCallout } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { ExternalLink } from "../controls/ExternalLink";
import { Loading } from "../controls/Placeholder";
import { orToast } from "../controls/toasts";
import { pathOf } from "../format/paths";
import { Listing } from "../listing/Listing";
import { closeDialog, showSource, type Source } from "../state/courses";
import { askAbout } from "./actions";
import { capitalised } from "./wording";
import "./viewers.css";

export function SourceViewer({ course, place: { repo, alias, path, url }, line, location }: Source) {
  const { last, error } = useReply("course_text", { course, repo, path });
  // An entry of a calendar has a page of its own.
  const place = last && { ...last.reply, url: url ?? last.reply.url };
  const cited = useMemo(() => (line ? { first: line, last: line } : undefined), [line]);

  return (
    <Dialog
      title={alias === path ? path : pathOf({ alias, path })}
      description={place?.calendar ? "" : capitalised(location ?? (line ? `line ${line}` : ""))}
      onClose={() => showSource(null)}
    >
      <Reader course={course} note="As it was at the last sync." place={place}>
        {error ? (
          <ErrorCallout title="Could not open this document" error={error} />
        ) : last ? (
          <Listing label="The document" rows={last.reply.rows} cited={cited} focus />
        ) : (
          <Loading>Opening the document…</Loading>
        )}
      </Reader>
    </Dialog>
  );
}

export function ChangeViewer({ nudge: { id, course, course_id, title, text, place } }: { nudge: Nudge }) {
  const { last, error } = useReply("nudge_diff", { nudge: id });

  return (
    <Dialog
      title={`${course}: ${title}`}
      description={place && !place.calendar ? pathOf(place) : ""}
      onClose={closeDialog}
    >
      <Reader course={course_id} note={text} place={place}>
        {error ? (
          <ErrorCallout title="Could not show this change" error={error} />
        ) : last ? (
          <Listing label="Changed lines" rows={last.reply} diff focus />
        ) : (
          <Loading>Opening the change…</Loading>
        )}
      </Reader>
    </Dialog>
  );
}

interface ReaderProps {
  course: CourseId;
  note: string;
  place?: CoursePlace | null;
  children: ReactNode;
}

function Reader({ course, note, place, children }: ReaderProps) {
  return (
    <div className="course-reader">
      <header>
        <p>{note}</p>
        {place?.url && (
          <ExternalLink href={place.url}>{place.calendar ? "Open in the browser" : "Public page"}</ExternalLink>
        )}
        {place?.mention && (
          <Button small icon={MessageSquare} onClick={() => orToast(askAbout(course, place.mention))}>
            Ask about this
          </Button>
        )}
      </header>
      {children}
    </div>
  );
}
