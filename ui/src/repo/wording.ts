import type { Code, Repo } from "../api/generated";

const failureTitles: Partial<Record<Code, string>> = {
  "auth-failed": "Authentication Failed",
  "repo-not-found": "Repository Not Found",
  "invalid-url": "Invalid URL",
  network: "Network Error",
  timeout: "Timed Out",
  "host-not-allowed": "Host Not Trusted",
  "host-key-unknown": "Unknown Host Key",
  "host-key-changed": "Host Key Changed",
  certificate: "Certificate Not Valid",
  "branch-not-found": "Branch Not Found",
  "empty-repo": "Empty Repository",
  "too-large": "Too Large",
  "vault-locked": "Credentials Locked",
  "vault-unreadable": "Credentials Unreadable",
  cancelled: "Cancelled",
  busy: "Repository Busy",
  storage: "Could Not Save",
};

export function failureTitle(code: Code): string {
  return failureTitles[code] ?? "Pull Failed";
}

/** What the two settings mean together. */
export function whatIsSent({ mode, always_resend }: Pick<Repo, "mode" | "always_resend">): string {
  if (mode === "all-files") {
    return always_resend
      ? "All filtered files go with every message."
      : "All filtered files go with the first message after attaching only.";
  }
  return always_resend ? "Once mentioned, files go with every message." : "Files are sent only when you mention them.";
}
