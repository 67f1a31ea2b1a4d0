import { Laptop } from "lucide-react";
import { call } from "../api/core";
import type { FoundProvider } from "../api/generated";
import { useAttempt } from "../api/useAttempt";
import { useReply } from "../api/useReply";
import { Button } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { useWindowFocusCount } from "../controls/useWindowFocusCount";
import { counted } from "../format/quantities";
import { useWorkspace } from "../state/workspace";
import { Row } from "./Row";

/** Ollama and LM Studio, where they are running. It looks again when the student comes back from starting one. */
export function LocalServers({ onAdded }: { onAdded: (provider: string) => void }) {
  const providers = useWorkspace((state) => state.settings.providers);
  const focusCount = useWindowFocusCount();
  const { last } = useReply("find_providers", {}, { revision: [providers.length, focusCount] });

  const found = last?.reply.filter(({ base_url }) => !providers.some((added) => added.base_url === base_url)) ?? [];
  if (found.length === 0) return null;
  return (
    <ul className="settings-list local-offers" aria-label="Found on this computer">
      {found.map((server) => (
        <LocalServer key={server.kind} server={server} onAdded={onAdded} />
      ))}
    </ul>
  );
}

function LocalServer({ server, onAdded }: { server: FoundProvider; onAdded: (provider: string) => void }) {
  const { kind, name, base_url, models } = server;
  const { attempt, busy, error } = useAttempt();

  async function add() {
    onAdded(await call("add_provider", { kind, draft: { address: base_url, key: null, test: false } }));
  }

  return (
    <Row
      icon={Laptop}
      name={`${name} is running on this computer`}
      detail={`It has ${models === 0 ? "no models yet" : counted(models, "model")}, and needs no key.`}
      below={<FieldError error={error} />}
    >
      <Button small busy={busy} onClick={() => void attempt(add)}>
        Add {name}
      </Button>
    </Row>
  );
}
