import { expect, test } from "vitest";
import type { ModelListing } from "../api/generated";
import { matching } from "./matching";

function model(name: string, label: string, price: number | null): ModelListing {
  const prices = price === null ? null : { prompt: price, answer: price };
  return { id: `router/${name}`, name, label, window: null, takes_tools: null, prices };
}

const MODELS = [model("meta/l3-70b", "Llama 3", 0), model("meta/l4", "Llama 4", 2), model("auto", "Auto", null)];

test.each([
  ["", ["meta/l3-70b", "meta/l4", "auto"]],
  [" 70B  llama ", ["meta/l3-70b"]],
  ["free", ["meta/l3-70b"]],
  ["llama 5", []],
])("%j finds %j", (typed, names) => {
  expect(matching(MODELS, typed).map(({ name }) => name)).toEqual(names);
});
