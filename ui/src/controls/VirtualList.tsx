import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useId, useRef, type ComponentProps, type KeyboardEvent, type ReactNode } from "react";
import { rowAfterKey } from "./listKeys";
import "./VirtualList.css";

interface Props<Row> {
  role: "tree" | "listbox";
  label: string;
  rows: readonly Row[];
  rowHeight: number;
  /** The row that the keyboard is on. */
  active: number;
  onActivate: (row: Row, index: number) => void;
  /** Gets the keys that do not move through the list. */
  onRowKey?: (event: KeyboardEvent, row: Row) => void;
  /** Draws one row, whose element takes `attributes`. */
  children: (row: Row, attributes: ComponentProps<"div">) => ReactNode;
}

/** A list of any length that draws only the rows in view. It is one tab stop; the arrow keys move within it. */
export function VirtualList<Row>({ role, label, rows, rowHeight, active, onActivate, onRowKey, children }: Props<Row>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- The warning is for React Compiler, which is not used.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
    // The active row stays in the document when it scrolls away, since `aria-activedescendant` names it.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });

  useEffect(() => virtualizer.scrollToIndex(active), [virtualizer, active]);

  function onKeyDown(event: KeyboardEvent) {
    const next = rowAfterKey(event.key, active, rows.length);
    const row = rows[next ?? active];
    if (row === undefined) return;
    if (next === undefined) return onRowKey?.(event, row);
    event.preventDefault();
    onActivate(row, next);
  }

  return (
    <div
      ref={scroller}
      className="virtual-list"
      role={role}
      aria-label={label}
      aria-activedescendant={`${id}-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (row === undefined) return null;
          return children(row, {
            id: `${id}-${index}`,
            role: role === "tree" ? "treeitem" : "option",
            "aria-selected": index === active,
            style: { top: start, height: rowHeight },
            onMouseDown: () => onActivate(row, index),
          });
        })}
      </div>
    </div>
  );
}
