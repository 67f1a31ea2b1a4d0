import { CircleCheck } from "lucide-react";
import { useRef, useState } from "react";
import { call } from "../api/core";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { Field, FieldRow, Form, NumberField } from "../controls/Form";
import { KeyringWait } from "../credentials/Sealing";
import { withVault } from "../credentials/vault";
import { useWorkspace } from "../state/workspace";
import { Section } from "./Section";
import { useEdits } from "./useEdits";

export function ModelForm() {
  const { model: saved, model_key, key_variable } = useWorkspace((state) => state.settings);
  const { text, edited, setEdits, bind } = useEdits(saved ?? { base_url: "", model: "", window: "" });
  const keyField = useRef<HTMLInputElement>(null);
  const [keyTyped, setKeyTyped] = useState(false);
  const { attempt, busy, error, clearError } = useAttempt();
  const unsaved = edited || keyTyped;

  async function save(key: string) {
    const base_url = text("base_url");
    await call("set_model", { model: { base_url, model: text("model"), window: Number(text("window")) } });
    setEdits({});
    if (!key) return;
    await withVault(() => call("set_model_key", { base_url, key }));
    if (keyField.current) keyField.current.value = "";
    setKeyTyped(false);
  }

  async function removeModel() {
    await call("set_model", { model: null });
    setEdits({});
  }

  return (
    <Section
      title="Model"
      about="Any OpenAI-compatible server, hosted or on your own computer. Copy prompt works without one."
    >
      <Form className="settings-card" onChange={clearError} onSubmit={(entered) => attempt(() => save(entered("key")))}>
        <Field required label="Base URL" placeholder="Such as http://localhost:8080/v1" {...bind("base_url")} />
        <FieldRow>
          <Field required label="Model" placeholder="Its name on that server" {...bind("model")} />
          <NumberField label="Window size (tokens)" placeholder="Such as 128000" {...bind("window")} />
        </FieldRow>
        <Field
          ref={keyField}
          type="password"
          name="key"
          label="API key"
          placeholder={model_key ? "Stored. Type another to replace it." : "Most local servers need none"}
          onChange={(event) => setKeyTyped(event.target.value !== "")}
        />
        <KeyVariable variable={key_variable} />
        <FieldError error={error} />
        <footer>
          <Button type="submit" variant="primary" busy={busy} disabled={!unsaved}>
            Save model
          </Button>
          {saved && (
            <Button variant="quiet" onClick={() => void attempt(removeModel)}>
              Remove model
            </Button>
          )}
          {model_key && (
            <Button
              variant="quiet"
              onClick={() => void attempt(() => call("remove_credential", { credential: model_key }))}
            >
              Remove key
            </Button>
          )}
          {busy && keyTyped && <KeyringWait />}
          {saved && (
            <p className="model-saved" data-unsaved={unsaved} role="status">
              {!unsaved && <CircleCheck />}
              {unsaved ? "Not saved yet" : "Saved"}
            </p>
          )}
        </footer>
      </Form>
    </Section>
  );
}

function KeyVariable({ variable }: { variable: string | null }) {
  if (variable) {
    return (
      <p className="caption">
        A key was found in the <code>{variable}</code> environment variable, and is used in place of a stored one.
      </p>
    );
  }
  return (
    <p className="caption">
      A key can also come from the <code>LECTERN_API_KEY</code> environment variable, or <code>OPENAI_API_KEY</code> for
      OpenAI itself. None was found there.
    </p>
  );
}
