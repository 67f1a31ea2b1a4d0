import { useRef, type ReactNode } from "react";
import type { ProviderDraft } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Field, Form, FormEnd, type Entered } from "../controls/Form";
import { KeyringWait } from "../credentials/SecretFormEnd";
import { withVault } from "../credentials/vault";
import "./models.css";

interface Props {
  address: string;
  /** The field that comes first, and so takes the cursor. */
  first: "key" | "address";
  keyPlaceholder: string;
  keyNote?: ReactNode;
  verb: "Add" | "Save";
  onSubmit: (draft: ProviderDraft) => Promise<void>;
  onCancel: () => void;
}

/** A provider's address and key. They are tested first, unless the student waives a test that has failed. */
export function ProviderForm({ address, first, keyPlaceholder, keyNote, verb, onSubmit, onCancel }: Props) {
  const { attempt, busy, error, clearError } = useAttempt();
  const waived = useRef(false);
  // A server may be stopped just now, or have no list of models.
  const canWaive = error !== null && ["model-unreachable", "model-failed", "timeout"].includes(error.code);

  function submit(entered: Entered) {
    const draft = { address: entered("address"), key: entered("key"), test: !waived.current };
    waived.current = false;
    return attempt(() => withVault(() => onSubmit(draft)));
  }

  const fields = [
    <div key="key" className="model-field">
      <Field type="password" name="key" label="API key" placeholder={keyPlaceholder} />
      {keyNote && <p className="caption">{keyNote}</p>}
    </div>,
    <Field
      key="address"
      required
      name="address"
      label="Address"
      placeholder="Such as http://localhost:8080/v1"
      defaultValue={address}
    />,
  ];
  return (
    <Form onChange={clearError} onSubmit={submit}>
      {first === "key" ? fields : fields.reverse()}
      {busy && <KeyringWait />}
      <FormEnd submit={`Test and ${verb.toLowerCase()}`} busy={busy} error={error} onCancel={onCancel}>
        {canWaive && (
          <Button
            variant="quiet"
            className="footer-aside"
            onClick={(event) => {
              waived.current = true;
              event.currentTarget.form?.requestSubmit();
            }}
          >
            {verb} without a test
          </Button>
        )}
      </FormEnd>
    </Form>
  );
}
