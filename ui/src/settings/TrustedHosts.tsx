import { ShieldCheck } from "lucide-react";
import { call } from "../api/core";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { Section } from "./Section";

export function TrustedHosts() {
  const hosts = useWorkspace((state) => state.settings.trusted_hosts);
  return (
    <Section
      title="Trusted hosts"
      about="Lectern pulls from a private address, or over plain HTTP, only if you trust the host."
    >
      {hosts.length === 0 ? (
        <p className="settings-none">None. A pull that needs your trust will ask for it.</p>
      ) : (
        <ul className="settings-card trusted-hosts">
          {hosts.map((host) => (
            <li key={host}>
              <ShieldCheck className="soft" />
              <code className="truncate">{host}</code>
              <Button
                small
                variant="quiet"
                aria-label={`Remove ${host}`}
                onClick={() => orToast(call("distrust_host", { host }))}
              >
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
