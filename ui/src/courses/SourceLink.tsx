import { CalendarDays, FileText } from "lucide-react";
import type { CoursePlace } from "../api/generated";
import { pathOf } from "../format/paths";
import { showSource, type Source } from "../state/courses";

interface Props extends Source {
  place: CoursePlace;
  quote?: string;
  namesRepo?: boolean;
}

/** Says where something is written, and opens the document there. */
export function SourceLink({ quote, namesRepo, ...source }: Props) {
  const { place, location } = source;
  return (
    <button type="button" className="source-link" title={quote} onClick={() => showSource(source)}>
      {place.calendar ? <CalendarDays /> : <FileText />}
      <span className="truncate">{namesRepo && !place.calendar ? pathOf(place) : place.path}</span>
      {location && !place.calendar && `, ${location}`}
    </button>
  );
}
