import { CircleCheck, KeyRound } from "lucide-react";
import { useState, type ChangeEvent } from "react";
import { call } from "../api/core";
import type { ModelSettings } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Callout, FieldError } from "../controls/Callout";
import { Input } from "../controls/Fields";
import { useWorkspace } from "../state/workspace";
import { Section } from "./Section";

type Fields = Record<keyof ModelSettings, string>;

const LARGEST_U32 = 2 ** 32 - 1;

export function ModelForm() {
  const saved = useWorkspace((state) => state.settings.model);
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const { attempt, busy, error, clearError } = useAttempt();

  const fields: Fields = {
    base_url: saved?.base_url ?? "",
    model: saved?.model ?? "",
    window: saved?.window.toString() ?? "",
    ...edits,
  };
  const edited = Object.keys(edits).length > 0;

  function bind(name: keyof Fields) {
    return {
      required: true,
      value: fields[name],
      onChange(event: ChangeEvent<HTMLInputElement>) {
        setEdits({ ...edits, [name]: event.target.value });
        clearError();
      },
    };
  }

  async function save(model: ModelSettings | null) {
    if (await attempt(() => call("set_model", { model }))) setEdits({});
  }

  return (
    <Section
      title="Model"
      about="Any OpenAI-compatible server, hosted or on your own computer. Copy prompt works without one."
    >
      <form
        className="settings-card model-form"
        onSubmit={(event) => {
          event.preventDefault();
          void save({ ...fields, window: Number(fields.window) });
        }}
      >
        <label>
          Base URL
          <Input {...bind("base_url")} placeholder="Such as http://localhost:8080/v1" />
        </label>
        <div className="model-form-pair">
          <label>
            Model
            <Input {...bind("model")} placeholder="The model’s name on that server" />
          </label>
          <label>
            Window size (tokens)
            <Input {...bind("window")} type="number" min={1} max={LARGEST_U32} placeholder="Such as 128000" />
          </label>
        </div>
        <KeyNote />
        <FieldError error={error} />
        <footer>
          <Button type="submit" variant="primary" busy={busy} disabled={!edited}>
            Save model
          </Button>
          {saved && (
            <Button variant="quiet" onClick={() => void save(null)}>
              Remove model
            </Button>
          )}
          {saved && (
            <p className="model-saved" data-edited={edited} role="status">
              {!edited && <CircleCheck />}
              {edited ? "Not saved yet" : "Saved"}
            </p>
          )}
        </footer>
      </form>
    </Section>
  );
}

function KeyNote() {
  const variable = useWorkspace((state) => state.settings.key_variable);
  return (
    <Callout tone="neutral" icon={KeyRound} title={variable ? `Key found in ${variable}` : "No key found"}>
      <p className="soft">
        The key comes from the <code>LECTERN_API_KEY</code> environment variable, or <code>OPENAI_API_KEY</code> for
        OpenAI itself. Set it before you start Lectern. Most local servers need none.
      </p>
    </Callout>
  );
}
