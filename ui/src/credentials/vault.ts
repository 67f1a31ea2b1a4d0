import { create } from "zustand";
import { asAppError } from "../api/core";
import type { AppError } from "../api/generated";
import { useWorkspace } from "../state/workspace";

/** `choose` makes a vault where there is no keyring; `unlock` opens one that has a passphrase. */
type Purpose = "choose" | "unlock";

export interface Question {
  purpose: Purpose;
  answered: Promise<boolean>;
  /** `true` once the vault has been opened or erased; `false` if the student gave up. */
  answer: (goOn: boolean) => void;
}

/** The passphrase itself never comes here: the dialog hands it straight to the core. */
export const usePassphraseQuestion = create<{ question: Question | null }>(() => ({ question: null }));

/** Shows the passphrase dialog. All who ask while it is open share its answer. */
export function askPassphrase(purpose: Purpose): Promise<boolean> {
  const open = usePassphraseQuestion.getState().question;
  if (open) return open.answered;

  let resolve: (goOn: boolean) => void;
  const answered = new Promise<boolean>((settle) => (resolve = settle));
  const answer = (goOn: boolean) => {
    usePassphraseQuestion.setState({ question: null });
    resolve(goOn);
  };
  usePassphraseQuestion.setState({ question: { purpose, answered, answer } });
  return answered;
}

/** Runs work that needs a secret. If the vault needs a passphrase, asks for it and runs the work again. */
export async function withVault<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    if (!(await unlockFor(asAppError(thrown)))) throw thrown;
    return withVault(work);
  }
}

/** Asks for the passphrase if its lack caused this error. Resolves to whether the work is worth another try. */
export async function unlockFor({ code }: AppError): Promise<boolean> {
  // A locked OS keyring fails with `vault-locked` too, but it is the system's to unlock.
  if (code === "vault-locked") return useWorkspace.getState().settings.vault === "locked" && askPassphrase("unlock");
  return code === "passphrase-needed" && askPassphrase("choose");
}
