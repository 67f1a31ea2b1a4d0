import { CircleCheck, CircleMinus, Scissors, TextSearch } from "lucide-react";
import type { ComponentProps } from "react";
import type { ManifestFile } from "../api/generated";
import { pathOf } from "../format/paths";
import { counted, tokens } from "../format/quantities";
import { inclusion, INCLUSION_NAMES, ORIGINS } from "./wording";

const icons = { whole: <CircleCheck />, passages: <TextSearch />, cut: <Scissors />, omitted: <CircleMinus /> };

export function ManifestRow({ file, attributes }: { file: ManifestFile; attributes: ComponentProps<"div"> }) {
  const kind = inclusion(file);
  return (
    <div {...attributes} className="manifest-row" title={pathOf(file)}>
      <span className="manifest-path truncate truncate-start">
        <bdi>{pathOf(file)}</bdi>
      </span>
      <span className="manifest-status" data-share={kind}>
        {icons[kind]}
        {INCLUSION_NAMES[kind]}
      </span>
      <span className="caption truncate">
        {file.masked > 0 && <span className="manifest-masked">{counted(file.masked, "secret")} masked · </span>}
        {[file.reason, ORIGINS[file.origin]].filter(Boolean).join(" · ")}
      </span>
      <span className="caption">{kind !== "omitted" && tokens(file.tokens)}</span>
      {file.chosen && <span className="manifest-chosen caption truncate">{file.chosen}</span>}
    </div>
  );
}

/** The details of the selected file that do not fit in its row. */
export function ManifestDetail({ file }: { file: ManifestFile }) {
  return (
    <div className="manifest-detail" role="status" aria-label="The chosen file">
      <strong>{pathOf(file)}</strong>
      {[ORIGINS[file.origin], file.chosen, file.reason].map((line, index) => line && <p key={index}>{line}</p>)}
    </div>
  );
}
