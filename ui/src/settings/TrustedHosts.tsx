import { FingerprintPattern, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { HostKey } from "../api/generated";
import { Button } from "../controls/Button";
import { Confirm } from "../controls/Dialog";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import { Row } from "./Row";
import { Section } from "./Section";

export function TrustedHosts() {
  const hosts = useWorkspace((state) => state.settings.trusted_hosts);
  const hostKeys = useWorkspace((state) => state.settings.host_keys);
  return (
    <Section
      title="Trusted hosts"
      about="Lectern pulls from a private address or over plain HTTP only if you trust the host, and over SSH only if it knows the host’s key."
    >
      {hosts.length + hostKeys.length === 0 ? (
        <p className="settings-none">None. A pull that needs your trust will ask for it.</p>
      ) : (
        <ul className="settings-list">
          {hosts.map((host) => (
            <Row key={host} icon={ShieldCheck} name={host} detail="Private address and plain HTTP allowed">
              <Button
                small
                variant="quiet"
                aria-label={`Remove ${host}`}
                onClick={() => orToast(call("distrust_host", { host }))}
              >
                Remove
              </Button>
            </Row>
          ))}
          {hostKeys.map((hostKey) => (
            <HostKeyRow key={hostKey.host + hostKey.fingerprint} hostKey={hostKey} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function HostKeyRow({ hostKey: { host, fingerprint } }: { hostKey: HostKey }) {
  const [confirming, setConfirming] = useState(false);

  return (
    <Row
      icon={FingerprintPattern}
      name={host}
      detail={
        <>
          Host key <code>{fingerprint}</code>
        </>
      }
    >
      <Button small variant="quiet" aria-label={`Forget the key of ${host}`} onClick={() => setConfirming(true)}>
        Forget
      </Button>
      {confirming && (
        <Confirm
          title={`Forget the key of ${host}?`}
          confirm="Forget"
          cancel="Keep it"
          onConfirm={() => call("forget_host_key", { host })}
          onClose={() => setConfirming(false)}
        >
          The next pull asks you to confirm whichever key the server shows. If its key has changed, first ask those who
          run it whether they changed it.
        </Confirm>
      )}
    </Row>
  );
}
