import type { ManifestSection } from "../api/generated";
import { tokens } from "../format/quantities";
import "./SectionList.css";

/** What Lectern added to a prompt beside its files. */
export function SectionList({ sections }: { sections: ManifestSection[] }) {
  if (sections.length === 0) return null;
  return (
    <ul className="section-list" aria-label="Sections">
      {sections.map(({ name, status, reason, tokens: count }, index) => (
        <li key={index} title={reason ?? name}>
          <span className="truncate">{name}</span>
          {status !== "whole" && <b>{status === "partial" ? "Shortened" : "Left out"}</b>}
          {status !== "omitted" && <span className="caption">{tokens(count)}</span>}
        </li>
      ))}
    </ul>
  );
}
