import { useState } from "react";
import { useAttempt } from "../api/useAttempt";
import { Dialog } from "../controls/Dialog";
import { Form, FormEnd } from "../controls/Form";

interface Props {
  title: string;
  description: string;
  label: string;
  placeholder: string;
  initial?: string;
  confirm: string;
  onConfirm: (text: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for a long text. If the core refuses it, it stays, with the reason. */
export function TextDialog({ title, description, label, placeholder, initial = "", confirm, ...handlers }: Props) {
  const [text, setText] = useState(initial);
  const { attempt, busy, error } = useAttempt();

  async function submit() {
    if (!busy && (await attempt(() => handlers.onConfirm(text)))) handlers.onClose();
  }

  return (
    <Dialog small title={title} description={description} onClose={handlers.onClose}>
      <Form className="text-dialog" onSubmit={submit}>
        <textarea
          className="input"
          aria-label={label}
          placeholder={placeholder}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => {
            if (key === "Enter" && (ctrlKey || metaKey)) void submit();
          }}
        />
        <FormEnd submit={confirm} busy={busy} error={error} onCancel={handlers.onClose} />
      </Form>
    </Dialog>
  );
}
