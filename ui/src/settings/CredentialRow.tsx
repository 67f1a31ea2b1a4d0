import { Bot, CalendarDays, KeyRound, Ticket, Trash2, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { call } from "../api/core";
import type { Credential } from "../api/generated";
import { Button, IconButton } from "../controls/Button";
import { Confirm } from "../controls/Dialog";
import { warnIfCopyRemains } from "../controls/erasedToast";
import { isSshKey, type SshKey } from "../credentials/PublicKey";
import { Row } from "./Row";

const icons = { "ssh-key": KeyRound, token: Ticket, "model-key": Bot, calendar: CalendarDays };

export function CredentialRow({ credential, onShowKey }: { credential: Credential; onShowKey: (key: SshKey) => void }) {
  const { id, name, kind, saved } = credential;
  const [confirming, setConfirming] = useState(false);

  return (
    <Row icon={icons[kind]} name={name} detail={describe(credential)}>
      {!saved && (
        <span className="unsaved">
          <TriangleAlert /> Not saved yet
        </span>
      )}
      {isSshKey(credential) && (
        <Button small variant="quiet" aria-label={`Public key of ${name}`} onClick={() => onShowKey(credential)}>
          Public key
        </Button>
      )}
      <IconButton small icon={Trash2} label={`Remove ${name}`} onClick={() => setConfirming(true)} />
      {confirming && (
        <Confirm
          title={`Remove ${name}?`}
          confirm="Remove"
          cancel="Keep it"
          onConfirm={() => call("remove_credential", { credential: id }).then(warnIfCopyRemains)}
          onClose={() => setConfirming(false)}
        >
          Lectern’s copy is erased, and what needs it will stop working. It stays valid on its host until you revoke it
          there.
        </Confirm>
      )}
    </Row>
  );
}

function describe(credential: Credential) {
  switch (credential.kind) {
    case "ssh-key":
      return (
        <>
          {credential.algorithm} · <code>{credential.fingerprint}</code>
        </>
      );
    case "token":
      return `Token for ${credential.plain_http ? "http://" : ""}${credential.host}${credential.user ? `, as ${credential.user}` : ""}`;
    case "model-key":
      return `API key for ${credential.server}`;
    case "calendar":
      return `Address of a calendar at ${credential.host}`;
  }
}
