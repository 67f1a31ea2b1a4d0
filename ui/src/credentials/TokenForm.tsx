import { call } from "../api/core";
import { useAttempt } from "../api/useAttempt";
import { Field, FieldRow, Form, type Entered } from "../controls/Form";
import { SecretFormEnd } from "./SecretFormEnd";
import { withVault } from "./vault";

interface Props {
  host?: string;
  submit: string;
  onAdded: () => void;
  onCancel: () => void;
}

export function TokenForm({ host, submit, onAdded, onCancel }: Props) {
  const { attempt, busy, error, clearError } = useAttempt();

  async function add(entered: Entered) {
    const user = entered("user").trim() || null;
    await withVault(() =>
      call("add_token", { name: entered("name"), host: entered("host"), user, token: entered("token") }),
    );
    onAdded();
  }

  return (
    <Form onChange={clearError} onSubmit={(entered) => attempt(() => add(entered))}>
      <Field required autoFocus={!host} name="host" label="Host" defaultValue={host} placeholder="Such as github.com" />
      <Field required autoFocus={!!host} type="password" name="token" label="Token" />
      <FieldRow>
        <Field name="user" label="User name (optional)" />
        <Field name="name" label="Name (optional)" />
      </FieldRow>
      <SecretFormEnd submit={submit} busy={busy} error={error} onCancel={onCancel} />
    </Form>
  );
}
