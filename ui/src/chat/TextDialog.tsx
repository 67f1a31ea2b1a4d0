import { useState } from "react";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { Form } from "../controls/Form";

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
        <FieldError error={error} />
        <footer>
          <Button onClick={handlers.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy}>
            {confirm}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
