import { KeyRound, LockOpen, Settings, ShieldCheck, type LucideIcon } from "lucide-react";
import { call } from "../api/core";
import type { HostGrant, Repo, VaultState } from "../api/generated";
import { orToast } from "../controls/toasts";
import { askPassphrase } from "../credentials/vault";
import { showSettings, useNavigation } from "../state/navigation";

export interface Remedy {
  label: string;
  icon: LucideIcon;
  run: () => void;
}

/** The next step after a failed pull, where there is a better one than trying again. */
export function remedy({ id, ssh, error }: Pick<Repo, "id" | "ssh" | "error">, vault: VaultState): Remedy | undefined {
  if (!error) return undefined;
  const { code, host, fingerprint } = error;
  const granting = (grant: HostGrant) => () => orToast(call("grant_and_pull", { repo: id, grant }));

  if (code === "host-not-allowed" && host) {
    return { label: `Trust ${host}`, icon: ShieldCheck, run: granting({ kind: "trust", host }) };
  }
  if (code === "host-key-unknown" && host && fingerprint) {
    return { label: "Confirm this key", icon: ShieldCheck, run: granting({ kind: "key", host, fingerprint }) };
  }
  if (code === "auth-failed" || (code === "repo-not-found" && host)) {
    const run = () => useNavigation.setState({ addingCredentialFor: id });
    return { label: ssh ? "Add an SSH key" : "Add a token", icon: KeyRound, run };
  }
  if (code === "vault-locked" && vault === "locked") {
    const run = () => orToast(askPassphrase("unlock").then((unlocked) => unlocked && call("pull", { repo: id })));
    return { label: "Unlock", icon: LockOpen, run };
  }
  // A changed key may be an attack, so accepting it is never one click away.
  if (code === "host-key-changed")
    return { label: "See the host keys", icon: Settings, run: () => showSettings("Trusted hosts") };
  if (code === "too-large") return { label: "Change the limits", icon: Settings, run: () => showSettings("Storage") };
  if (code === "vault-unreadable") {
    return { label: "See the credentials", icon: Settings, run: () => showSettings("Repository credentials") };
  }
  return undefined;
}
