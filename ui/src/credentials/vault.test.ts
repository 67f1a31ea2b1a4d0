import { expect, test, vi } from "vitest";
import type { Code, VaultState } from "../api/generated";
import { useWorkspace } from "../state/workspace";
import { usePassphraseQuestion, withVault } from "./vault";

function failingOnce(vault: VaultState, code: Code) {
  useWorkspace.setState(({ settings }) => ({ settings: { ...settings, vault } }));
  return vi.fn().mockRejectedValueOnce({ code, message: "", hint: "" }).mockResolvedValue("done");
}

const asked = () => vi.waitUntil(() => usePassphraseQuestion.getState().question);

test.each([
  ["empty", "passphrase-needed", "choose"],
  ["locked", "vault-locked", "unlock"],
] as const)("with a vault that is %s, %s asks to %s and tries again", async (vault, code, purpose) => {
  const result = withVault(failingOnce(vault, code));
  const question = await asked();
  expect(question.purpose).toBe(purpose);
  question.answer(true);
  expect(await result).toBe("done");
});

test("giving up leaves the failure to be shown", async () => {
  const work = failingOnce("locked", "vault-locked");
  const result = withVault(work);
  (await asked()).answer(false);
  await expect(result).rejects.toMatchObject({ code: "vault-locked" });
  expect(work).toHaveBeenCalledOnce();
});

test("a locked keyring is not asked for a passphrase", async () => {
  await expect(withVault(failingOnce("keyring", "vault-locked"))).rejects.toMatchObject({ code: "vault-locked" });
  expect(usePassphraseQuestion.getState().question).toBeNull();
});

test("one answer serves all that were waiting", async () => {
  const results = Promise.all([1, 2].map(() => withVault(failingOnce("locked", "vault-locked"))));
  (await asked()).answer(true);
  expect(await results).toEqual(["done", "done"]);
});
