import { RadioGroup } from "radix-ui";
import { useState } from "react";
import { call } from "../api/core";
import type { ProviderPreset } from "../api/generated";
import { useReply } from "../api/useReply";
import { ErrorCallout } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { ExternalLink } from "../controls/ExternalLink";
import { ProviderForm } from "./ProviderForm";
import { KIND_NOTES } from "./wording";
import "./models.css";

interface Props {
  onAdded: (provider: string) => void;
  onClose: () => void;
}

export function AddProviderDialog({ onAdded, onClose }: Props) {
  const { last, error } = useReply("provider_presets", {});
  const [kind, setKind] = useState<string | null>(null);
  const presets = last?.reply ?? [];
  const preset = presets.find((each) => each.kind === kind) ?? presets[0];
  if (!preset && !error) return null;

  return (
    <Dialog
      small
      title="Add a provider"
      description="Your questions, and the files that go with them, are sent to it."
      onClose={onClose}
    >
      {error && <ErrorCallout error={error} />}
      {preset && (
        <>
          <RadioGroup.Root className="provider-kinds" aria-label="Provider" value={preset.kind} onValueChange={setKind}>
            {presets.map((each) => (
              <RadioGroup.Item key={each.kind} value={each.kind}>
                <strong>{each.name}</strong> <span className="caption">{KIND_NOTES[each.kind]}</span>
              </RadioGroup.Item>
            ))}
          </RadioGroup.Root>
          {/* A new form for each kind, so that a key that was typed for one is never sent to another. */}
          <ProviderForm
            key={preset.kind}
            address={preset.address ?? ""}
            first={preset.key_page ? "key" : "address"}
            keyPlaceholder={preset.key_page ? "Paste it here" : "Optional"}
            keyNote={<KeyNote preset={preset} />}
            verb="Add"
            onSubmit={async (draft) => onAdded(await call("add_provider", { kind: preset.kind, draft }))}
            onCancel={onClose}
          />
        </>
      )}
    </Dialog>
  );
}

function KeyNote({ preset: { kind, name, key_page, key_variable } }: { preset: ProviderPreset }) {
  if (!key_page) return "Only if the server asks for one. Most on your own computer do not.";
  if (key_variable) {
    return (
      <>
        Leave it empty: a key was found in <code>{key_variable}</code>.
      </>
    );
  }
  if (kind !== "gemini") return <ExternalLink href={key_page}>Make a key at {name}</ExternalLink>;
  return (
    <>
      <ExternalLink href={key_page}>Make a free key in Google AI Studio</ExternalLink>. On the free plan, Google may use
      what you send to improve its products.
    </>
  );
}
