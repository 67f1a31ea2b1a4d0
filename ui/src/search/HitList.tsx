import type { SearchHit } from "../api/generated";
import { keepInView } from "../controls/listKeys";
import { pathOf } from "../format/paths";
import { TypedMarks } from "./TypedMarks";
import { excerpt } from "./typedWords";

/** More than a row has room for. */
const SHOWN_CHARACTERS = 200;

interface Props {
  id: string;
  hits: SearchHit[];
  query: string;
  active: number;
  onChoose: (hit: SearchHit) => void;
  onInsert: (mention: string) => void;
}

export function HitList({ id, hits, query, active, onChoose, onInsert }: Props) {
  return (
    // The cursor stays in the field while the list is clicked.
    <ul id={id} role="listbox" aria-label="Results" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
      {hits.map((hit, index) => (
        <li
          key={`${hit.mention} ${hit.start_line}`}
          id={`${id}-${index}`}
          ref={index === active ? keepInView : undefined}
          className="search-hit"
          role="option"
          aria-selected={index === active}
          onClick={() => onChoose(hit)}
          onDoubleClick={() => onInsert(hit.mention)}
        >
          <span className="search-path truncate truncate-start">
            <bdi>{pathOf(hit)}</bdi>
          </span>
          <span className="caption">{hit.place}</span>
          <span className="search-excerpt caption truncate">
            <TypedMarks text={excerpt(hit.text, query).slice(0, SHOWN_CHARACTERS)} query={query} />
          </span>
        </li>
      ))}
    </ul>
  );
}
