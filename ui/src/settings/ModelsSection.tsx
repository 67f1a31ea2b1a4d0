import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../controls/Button";
import { Callout } from "../controls/Callout";
import { AddProviderDialog } from "../models/AddProviderDialog";
import { Catalogue } from "../models/Catalogue";
import { useWorkspace } from "../state/workspace";
import { LocalServers } from "./LocalServers";
import { ProviderCard } from "./ProviderCard";
import { Section } from "./Section";

export function ModelsSection() {
  const { providers, models, default_model } = useWorkspace((state) => state.settings);
  const [adding, setAdding] = useState(false);
  const [browsing, setBrowsing] = useState<string | null>(null);
  const browsed = providers.find(({ id }) => id === browsing);

  function added(provider: string) {
    setAdding(false);
    setBrowsing(provider);
  }

  return (
    <Section title="Models" about="A chat uses the default unless you pick another. Copy prompt works without any.">
      {models.length > 0 && default_model === null && (
        <Callout tone="warning">No model is the default. Make one the default, or pick one in each chat.</Callout>
      )}
      {providers.map((provider) => (
        <ProviderCard key={provider.id} provider={provider} onBrowse={() => setBrowsing(provider.id)} />
      ))}
      <LocalServers onAdded={added} />
      {providers.length === 0 && (
        <p className="settings-none">None yet. A Gemini key is free, and so is Ollama on your computer.</p>
      )}
      <div className="settings-buttons">
        <Button
          name="provider"
          icon={Plus}
          variant={providers.length === 0 ? "primary" : "plain"}
          onClick={() => setAdding(true)}
        >
          Add a provider…
        </Button>
      </div>
      {adding && <AddProviderDialog onAdded={added} onClose={() => setAdding(false)} />}
      {browsed && <Catalogue provider={browsed} onClose={() => setBrowsing(null)} />}
    </Section>
  );
}
