import { useState } from "react";
import { call } from "../api/core";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Field, Form, FormEnd, type Entered } from "../controls/Form";
import { EraseVault } from "./EraseVault";
import { usePassphraseQuestion, type Question } from "./vault";

const wording = {
  choose: {
    title: "Choose a passphrase",
    description:
      "This computer has no keyring, so Lectern seals your keys and tokens with a passphrase. It asks once each time you start it, and only when a secret is needed.",
    submit: "Set passphrase",
  },
  unlock: {
    title: "Unlock your credentials",
    description: "Type the passphrase that you chose for Lectern’s keys and tokens.",
    submit: "Unlock",
  },
};

export function PassphraseDialog() {
  const question = usePassphraseQuestion((state) => state.question);
  return question && <PassphraseForm key={question.purpose} question={question} />;
}

function PassphraseForm({ question: { purpose, answer } }: { question: Question }) {
  const { attempt, busy, error, clearError } = useAttempt();
  const [erasing, setErasing] = useState(false);
  const { title, description, submit } = wording[purpose];

  async function unlock(entered: Entered) {
    const passphrase = entered("passphrase");
    if (purpose === "choose" && passphrase !== entered("again")) throw new Error("The two passphrases differ.");
    await call("unlock_vault", { passphrase });
    answer(true);
  }

  return (
    <Dialog small title={title} description={description} onClose={() => answer(false)}>
      <Form onChange={clearError} onSubmit={(entered) => attempt(() => unlock(entered))}>
        <Field autoFocus required type="password" name="passphrase" label="Passphrase" />
        {purpose === "choose" && <Field required type="password" name="again" label="Passphrase again" />}
        <FormEnd submit={submit} busy={busy} error={error} onCancel={() => answer(false)}>
          {purpose === "unlock" && (
            <Button variant="quiet" className="footer-aside" onClick={() => setErasing(true)}>
              Forgot the passphrase?
            </Button>
          )}
        </FormEnd>
      </Form>
      {erasing && <EraseVault onErased={() => answer(true)} onClose={() => setErasing(false)} />}
    </Dialog>
  );
}
