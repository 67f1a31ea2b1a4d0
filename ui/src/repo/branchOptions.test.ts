import { expect, test } from "vitest";
import { branchOptions } from "./branchOptions";

const repo = { branches: ["lab/2", "Lab/3", "trunk"], default_branch: "trunk" };
const branches = (search: string) => branchOptions(repo, search).map(({ branch }) => branch);

test("the default comes first, and picking it follows the remote", () => {
  expect(branches("")).toEqual([null, "lab/2", "Lab/3"]);
});

test("a name that is not listed can be tried, after those that match", () => {
  expect(branches("lab")).toEqual(["lab/2", "Lab/3", "lab"]);
  expect(branches(" lab/2 ")).toEqual(["lab/2"]);
});
