const grouped = new Intl.NumberFormat("en-US");

export function exact(count: number): string {
  return grouped.format(count);
}

/** 950, 6.1k, 310k, 1.2M. */
export function compact(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_500 ? `${short(count / 1e3)}k` : `${short(count / 1e6)}M`;
}

export function bytes(count: number): string {
  if (count < 1000) return `${count} B`;
  if (count < 999_500) return `${short(count / 1e3)} KB`;
  return count < 999_500_000 ? `${short(count / 1e6)} MB` : `${short(count / 1e9)} GB`;
}

/** For a noun whose plural adds an s. */
export function counted(count: number, noun: string): string {
  return `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function files(count: number): string {
  return counted(count, "file");
}

export function tokens(count: number): string {
  return `${compact(count)} ${count === 1 ? "token" : "tokens"}`;
}

export function filesAndTokens(fileCount: number, tokenCount: number): string {
  return `${files(fileCount)} · ${tokens(tokenCount)}`;
}

function short(value: number): number {
  return Number(value.toFixed(value < 100 ? 1 : 0));
}
