import { expect, test } from "vitest";
import { CONCEPT_SIZE, layOut } from "./layout";

const link = (from: string, to: string) => ({ from, to });

test("a prerequisite stands to the left, whatever its id", () => {
  const corners = layOut(["c", "__proto__", ""], [link("", "__proto__"), link("__proto__", "c")]);
  const [first, second, third] = ["", "__proto__", "c"].map((id) => corners.get(id)?.x ?? NaN);
  expect([first, second, third]).toEqual([0, 280, 560]);
});

test("no two concepts overlap, and loose ones fill rows", () => {
  const ids = Array.from({ length: 60 }, (_, index) => String(index));
  const links = [link("0", "1"), link("1", "2"), link("2", "0"), link("3", "3"), link("4", "5"), link("4", "6")];
  const corners = [...layOut(ids, links).values()];
  expect(corners).toHaveLength(60);
  for (const one of corners) {
    const near = corners.filter(
      (other) => Math.abs(one.x - other.x) < CONCEPT_SIZE.width && Math.abs(one.y - other.y) < CONCEPT_SIZE.height,
    );
    expect(near).toEqual([one]);
  }
  expect(Math.max(...corners.map(({ y }) => y))).toBeLessThan(Math.max(...corners.map(({ x }) => x)));
});
