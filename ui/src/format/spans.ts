interface Span {
  text: string;
  marked: boolean;
}

/** Cuts `text` at ordered `[from, to)` ranges of UTF-16 units. Ranges that touch become one span. */
export function spans(text: string, ranges: readonly (readonly [number, number])[]): Span[] {
  const result: Span[] = [];
  const add = (piece: string, marked: boolean) => {
    const last = result.at(-1);
    if (last?.marked === marked) last.text += piece;
    else if (piece) result.push({ text: piece, marked });
  };

  let done = 0;
  for (const [from, to] of ranges) {
    add(text.slice(done, from), false);
    add(text.slice(from, to), true);
    done = to;
  }
  add(text.slice(done), false);
  return result;
}
