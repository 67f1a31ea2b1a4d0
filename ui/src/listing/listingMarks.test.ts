import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import type { LineRange, ListingRow } from "../api/generated";
import { rowMarks } from "./listingMarks";

function row(kind: ListingRow["kind"], sent: number | null, text: string, edit: ListingRow["edit"] = null): ListingRow {
  return { kind, sent, now: null, text, edit };
}

function marks(rows: ListingRow[], cited?: LineRange): string[] {
  const doc = Text.of(rows.map(({ text }) => text));
  return rowMarks(doc, rows, cited).map(({ from, to, value: { spec } }) =>
    from === to ? `${doc.lineAt(from).number} ${spec.class}` : `${spec.tagName ?? "edit"} ${doc.sliceString(from, to)}`,
  );
}

test("cited lines are found by their true numbers, across a gap", () => {
  const rows = [
    row("line", 40, "a"),
    row("line", 41, "b"),
    row("gap", null, "…"),
    row("line", 90, ""),
    row("line", 91, "c"),
  ];
  expect(marks(rows, { first: 41, last: 90 })).toEqual([
    "2 listing-cited",
    "mark b",
    "3 listing-gap",
    "4 listing-cited",
  ]);
});

test("an edit is marked within its own line", () => {
  const rows = [row("line", 1, "😀"), row("removed", 2, "a >= b", [2, 4]), row("added", null, "a < b", [2, 3])];
  expect(marks(rows)).toEqual(["2 listing-removed", "del a >= b", "edit >=", "3 listing-added", "ins a < b", "edit <"]);
});
