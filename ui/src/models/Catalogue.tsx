import { Command } from "cmdk";
import { Plus, RotateCw, Search, Square, SquareCheck } from "lucide-react";
import { useEffect, useState } from "react";
import { asAppError, call } from "../api/core";
import type { AppError, ModelListing, ProviderView } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { Button } from "../controls/Button";
import { ErrorCallout, FieldError } from "../controls/Callout";
import { Dialog } from "../controls/Dialog";
import { Loading } from "../controls/Placeholder";
import { withVault } from "../credentials/vault";
import { counted, exact } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { matching } from "./matching";
import { modelLine } from "./wording";
import "./models.css";

/** A provider's models, with a tick at each that has been added. One that it does not list can be added by name. */
export function Catalogue({ provider, onClose }: { provider: ProviderView; onClose: () => void }) {
  const added = useWorkspace((state) => state.settings.models).filter((model) => model.provider_id === provider.id);
  const { listed, failure, retry } = useListing(provider.id);
  const [typed, setTyped] = useState("");
  const { attempt, error } = useAttempt();
  const shown = matching(listed ?? [], typed);
  const wanted = typed.trim();
  const offersName = (listed || failure) && /^\S+$/.test(wanted) && !shown.some(({ name }) => name === wanted);

  const find = (name: string) => added.find((model) => model.name === name);
  function toggle(name: string) {
    const model = find(name)?.id;
    void attempt(() => (model ? call("remove_model", { model }) : call("add_model", { provider: provider.id, name })));
  }

  return (
    <Dialog
      small
      title={`Models of ${provider.name}`}
      description="Tick those that chats should offer."
      onClose={onClose}
    >
      {failure && (
        <div>
          <ErrorCallout
            error={failure}
            actions={
              <Button small icon={RotateCw} onClick={retry}>
                Try again
              </Button>
            }
          />
        </div>
      )}
      <Command className="catalogue" data-failed={!!failure} label="Find a model" shouldFilter={false}>
        <div className="search-input">
          <Search />
          <Command.Input
            className="input"
            placeholder="Find a model, or type its name"
            value={typed}
            onValueChange={setTyped}
          />
        </div>
        <div className="catalogue-body">
          {!listed && !failure && <Loading>{`Asking ${provider.name}…`}</Loading>}
          {listed && shown.length === 0 && <p className="soft">{nothing(provider, listed)}</p>}
          {failure && !wanted && <p className="soft">Without the list, a model can still be added by its name.</p>}
          <Command.List label="Models">
            {shown.map((model) => (
              <Choice key={model.name} model={model} ticked={find(model.name) !== undefined} onToggle={toggle} />
            ))}
            {offersName && (
              <Command.Item
                className="menu-item menu-choice"
                value={wanted}
                aria-checked={!!find(wanted)}
                onSelect={() => toggle(wanted)}
              >
                {find(wanted) ? <SquareCheck /> : <Plus />}
                <div>
                  <p className="truncate">{wanted}</p>
                  <p className="caption">A model of exactly this name, though it is not listed</p>
                </div>
              </Command.Item>
            )}
          </Command.List>
        </div>
      </Command>
      <FieldError error={error} />
      <footer className="catalogue-footer">
        <p className="caption" role="status">
          {listed &&
            `${shown.length < listed.length ? `${exact(shown.length)} of ` : ""}${counted(listed.length, "model")} · `}
          {exact(added.length)} added
        </p>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </footer>
    </Dialog>
  );
}

function Choice({
  model,
  ticked,
  onToggle,
}: {
  model: ModelListing;
  ticked: boolean;
  onToggle: (name: string) => void;
}) {
  return (
    <Command.Item
      className="menu-item menu-choice"
      value={model.name}
      aria-checked={ticked}
      onSelect={() => onToggle(model.name)}
    >
      {ticked ? <SquareCheck /> : <Square />}
      <div>
        <p className="truncate">{model.label}</p>
        <p className="caption">{modelLine(model)}</p>
      </div>
    </Command.Item>
  );
}

function nothing({ kind, name }: ProviderView, listed: ModelListing[]): string {
  if (listed.length > 0) return "No listed model matches.";
  return kind === "ollama" ? "Ollama has no models yet. Download one with “ollama pull”." : `${name} lists no models.`;
}

function useListing(provider: string) {
  const [outcome, setOutcome] = useState<{ listed?: ModelListing[]; failure?: AppError }>({});
  const isAsking = !outcome.listed && !outcome.failure;

  useEffect(() => {
    if (!isAsking) return;
    withVault(() => call("list_models", { provider })).then(
      (listed) => setOutcome({ listed }),
      (thrown: unknown) => setOutcome({ failure: asAppError(thrown) }),
    );
  }, [provider, isAsking]);

  return { ...outcome, retry: () => setOutcome({}) };
}
