import { Ban, Check, ChevronDown, ChevronRight, File, Folder, Minus } from "lucide-react";
import type { ComponentProps } from "react";
import type { TreeRow } from "../api/generated";
import { bytes, compact, files } from "../format/quantities";

const INDENT = 16;
const ticks = { in: <Check />, mixed: <Minus />, out: null, never: <Ban /> };

interface Props {
  row: TreeRow;
  attributes: ComponentProps<"div">;
  onTick: (row: TreeRow) => void;
  onToggle: (row: TreeRow) => void;
  onShowRule: (row: TreeRow) => void;
}

/** The tree handles the keyboard and the row carries the state, so the parts that take clicks are not controls. */
export function FileRow({ row, attributes, onTick, onToggle, onShowRule }: Props) {
  return (
    <div
      {...attributes}
      className="file-row"
      data-state={row.state}
      aria-level={row.depth + 1}
      aria-expanded={row.folder ? row.open : undefined}
      aria-checked={row.state === "mixed" ? "mixed" : row.state === "in"}
      aria-disabled={row.state === "never"}
    >
      <span className="file-name" style={{ paddingLeft: row.depth * INDENT }}>
        <span className="file-twisty" onClick={() => onToggle(row)}>
          {row.folder && (row.open ? <ChevronDown /> : <ChevronRight />)}
        </span>
        <span className="file-tick" onClick={() => onTick(row)}>
          <span>{ticks[row.state]}</span>
        </span>
        <span className="file-label" title={row.path} onClick={() => (row.folder ? onToggle(row) : onTick(row))}>
          {row.folder ? <Folder /> : <File />}
          <span className="truncate">{row.name}</span>
          {row.folder && <span className="file-count">{files(row.files)}</span>}
        </span>
      </span>
      <span className="file-reason truncate" title={row.reason}>
        <span className={row.rule_line === null ? undefined : "file-rule"} onClick={() => onShowRule(row)}>
          {row.reason}
        </span>
      </span>
      <span className="file-tokens" title={bytes(row.bytes)}>
        {row.tokens === null ? "–" : compact(row.tokens)}
      </span>
    </div>
  );
}
