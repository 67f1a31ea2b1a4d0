import type { ManifestFile, Origin } from "../api/generated";

/** How much of a file went in. Passages that Lectern chose are no cut: nobody asked for the rest. */
export type Share = "whole" | "passages" | "cut" | "omitted";

export const SHARE_NAMES: Record<Share, string> = {
  whole: "Whole",
  passages: "Passages",
  cut: "Cut",
  omitted: "Left out",
};

export const ORIGINS: Record<Origin, string> = {
  named: "Mentioned by name",
  folder: "In a mentioned folder or pattern",
  repository: "In a mentioned repository",
  attached: "From “All filtered files”",
  pinned: "Pinned to this chat",
  resent: "From “Always resend”",
  retrieved: "Found by the question",
};

export function share({ status, chosen }: ManifestFile): Share {
  if (status !== "partial") return status;
  return chosen ? "passages" : "cut";
}
