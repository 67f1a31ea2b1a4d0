import type { Credential } from "../api/generated";
import { CopyButton } from "../controls/CopyButton";
import { ExternalLink } from "../controls/ExternalLink";

export type SshKey = Extract<Credential, { kind: "ssh-key" }>;

export function isSshKey(credential: Credential): credential is SshKey {
  return credential.kind === "ssh-key";
}

/** A key's public half, and where to add it: on `page` if the repository's host is known to have one. */
export function PublicKey({ sshKey, page }: { sshKey: SshKey; page?: string | null }) {
  return (
    <>
      <div className="public-key">
        <header>
          <span className="caption truncate">{sshKey.name}</span>
          <CopyButton label="Copy the public key" text={sshKey.public} />
        </header>
        <code role="group" aria-label="Public key">
          {sshKey.public}
        </code>
      </div>
      <p>
        Copy it, and add it{" "}
        {page ? (
          <ExternalLink href={page}>on your account’s SSH keys page</ExternalLink>
        ) : (
          <>
            to your account on <ExternalLink href="https://github.com/settings/ssh/new">GitHub</ExternalLink>,{" "}
            <ExternalLink href="https://gitlab.com/-/user_settings/ssh_keys">GitLab</ExternalLink> or your university’s
            server
          </>
        )}
        .
      </p>
    </>
  );
}
