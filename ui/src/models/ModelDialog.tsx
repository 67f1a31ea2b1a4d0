import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { ModelEdit, ModelView } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { Switch } from "../controls/Choices";
import { Dialog } from "../controls/Dialog";
import { Form, FormEnd, NumberField } from "../controls/Form";
import { withVault } from "../credentials/vault";
import { exact } from "../format/quantities";
import "./models.css";

/** Overrules what a model's provider says of it. */
export function ModelDialog({ model, onClose }: { model: ModelView; onClose: () => void }) {
  const { id, window_source, listed_window } = model;
  const own = window_source === "student" || window_source === "overflow" ? String(model.window) : "";
  const [size, setSize] = useState(own);
  const [tools, setTools] = useState(model.takes_tools);
  const [answer, setAnswer] = useState<string | null>(null);
  const [saving, testing] = [useAttempt(), useAttempt()];

  async function save() {
    testing.clearError();
    const edits: ModelEdit[] = [];
    if (size !== own) edits.push({ field: "window", value: size ? Number(size) : null });
    if (tools !== model.takes_tools) edits.push({ field: "tools", value: tools });
    await call("edit_model", { model: id, edits });
    onClose();
  }

  async function test() {
    saving.clearError();
    setAnswer(null);
    setAnswer(await withVault(() => call("test_model", { model: id })));
  }

  return (
    <Dialog small title={model.label} description={`A model of ${model.provider}.`} onClose={onClose}>
      <Form onChange={saving.clearError} onSubmit={() => saving.attempt(save)}>
        <div className="model-field">
          <NumberField
            required={false}
            label="Window size (tokens)"
            placeholder={listed_window === null ? "Such as 128000" : String(listed_window)}
            value={size}
            onChange={(event) => setSize(event.target.value)}
          />
          <p className="caption">{advice(model)}</p>
        </div>
        <Switch
          checked={tools}
          onChange={setTools}
          about={tools ? "It can look things up while it answers." : "It answers from the prompt alone."}
        >
          Offer it tools
        </Switch>
        {answer !== null && (
          <div role="status">
            <Callout tone="neutral" icon={CircleCheck} title="It answers">
              <p>{answer}</p>
            </Callout>
          </div>
        )}
        <FormEnd submit="Save" busy={saving.busy} error={saving.error ?? testing.error} onCancel={onClose}>
          <Button
            variant="quiet"
            className="footer-aside"
            busy={testing.busy}
            onClick={() => void testing.attempt(test)}
          >
            Send a test message
          </Button>
        </FormEnd>
      </Form>
    </Dialog>
  );
}

function advice({ listed_window, largest_window }: ModelView): string {
  if (listed_window === null) return "Its provider gives no figure. Use the one that its server has loaded it with.";
  const usual = `Leave it empty for ${exact(listed_window)}.`;
  if (largest_window === null || largest_window <= listed_window) return usual;
  return `${usual} The model can be loaded with up to ${exact(largest_window)}, which takes more memory.`;
}
