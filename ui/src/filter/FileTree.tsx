import { FileX, SearchX } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import type { AppError, TreeRow } from "../api/generated";
import { ErrorCallout } from "../controls/Callout";
import { Loading, Placeholder } from "../controls/Placeholder";
import { VirtualList } from "../controls/VirtualList";
import { FileRow } from "./FileRow";

interface Props {
  rows: TreeRow[] | undefined;
  error: AppError | undefined;
  /** The search text that `rows` were computed for. */
  search: string;
  onTick: (path: string, include: boolean) => void;
  onToggleFolder: (row: TreeRow) => void;
  onShowRule: (line: number) => void;
}

export function FileTree({ rows, error, search, onTick, onToggleFolder, onShowRule }: Props) {
  // The active row is kept by its path, because folding changes the indexes.
  const [activePath, setActivePath] = useState<string>();

  if (error) return <ErrorCallout title="Could not list the files" error={error} />;
  if (!rows) return <Loading>Reading the files…</Loading>;
  if (rows.length === 0) {
    return search ? (
      <Placeholder icon={SearchX} title={`No file matches “${search}”`} />
    ) : (
      <Placeholder icon={FileX} title="This repository has no files" />
    );
  }

  const active = Math.max(
    0,
    rows.findIndex((row) => row.path === activePath),
  );
  const parentOf = (row: TreeRow) => rows.findLast((other, index) => index < active && other.depth < row.depth);

  function tick(row: TreeRow) {
    if (row.state !== "never") onTick(row.path, row.state !== "in");
  }

  function toggle(row: TreeRow) {
    // A search decides by itself which folders are open.
    if (row.folder && !search) onToggleFolder(row);
  }

  function showRule(row: TreeRow) {
    if (row.rule_line !== null) onShowRule(row.rule_line);
  }

  function onRowKey(event: KeyboardEvent, row: TreeRow) {
    const next = rows?.[active + 1];
    const keys: Record<string, () => void> = {
      " ": () => tick(row),
      Enter: () => showRule(row),
      ArrowRight: () => (row.open ? setActivePath((next ?? row).path) : toggle(row)),
      ArrowLeft: () => (row.open && !search ? toggle(row) : setActivePath((parentOf(row) ?? row).path)),
    };
    const action = keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <>
      <div className="file-row file-headings" aria-hidden>
        <span>Name</span>
        <span>Decided by</span>
        <span>Tokens</span>
      </div>
      <VirtualList
        role="tree"
        label="Files"
        rows={rows}
        rowHeight={28}
        active={active}
        onActivate={(row) => setActivePath(row.path)}
        onRowKey={onRowKey}
      >
        {(row, attributes) => (
          <FileRow
            key={row.path}
            row={row}
            attributes={attributes}
            onTick={tick}
            onToggle={toggle}
            onShowRule={showRule}
          />
        )}
      </VirtualList>
    </>
  );
}
