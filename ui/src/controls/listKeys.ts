const PAGE = 10;

/** The row that a key leads to in a list of `count` rows, or `undefined` for a key that does not move. */
export function rowAfterKey(key: string, row: number, count: number): number | undefined {
  const rows: Record<string, number> = {
    ArrowDown: row + 1,
    ArrowUp: row - 1,
    PageDown: row + PAGE,
    PageUp: row - PAGE,
    Home: 0,
    End: count - 1,
  };
  const next = rows[key];
  return next === undefined ? undefined : Math.max(0, Math.min(count - 1, next));
}

/** For the options under a text field: Up and Down wrap around, and all other keys go to the field. */
export function optionAfterKey(key: string, option: number, count: number): number | undefined {
  if (count === 0) return undefined;
  if (key === "ArrowDown") return (option + 1) % count;
  if (key === "ArrowUp") return (option + count - 1) % count;
  return undefined;
}

/** A `ref` for the option that the keyboard is on. */
export function keepInView(option: HTMLElement | null) {
  option?.scrollIntoView({ block: "nearest" });
}
