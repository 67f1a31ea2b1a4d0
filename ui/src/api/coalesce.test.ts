import { expect, test, vi } from "vitest";
import { coalesce } from "./coalesce";

test("values that come during a run are skipped but for the newest, even if the run fails", async () => {
  const runs: { value: string; fail: (reason: Error) => void }[] = [];
  const give = coalesce((value: string) => new Promise((_, fail) => runs.push({ value, fail })));

  for (const value of ["a", "ab", "abc"]) give(value);
  expect(runs.map(({ value }) => value)).toEqual(["a"]);

  runs[0]?.fail(new Error("busy"));
  await vi.waitFor(() => expect(runs.map(({ value }) => value)).toEqual(["a", "abc"]));
});
