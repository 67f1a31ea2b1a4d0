const isMac = "navigator" in globalThis && navigator.userAgent.includes("Macintosh");

/** Such as `Mod+Shift+F`, where Mod is Command on a Mac and Ctrl elsewhere. */
export type Keys = string;

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

function parts(keys: Keys): string[] {
  return keys.split(/\+(?!$)/);
}

export function matchesKeys(keys: Keys, press: Press, mac = isMac): boolean {
  const wanted = parts(keys);
  const key = wanted.at(-1) ?? "";
  const [mod, other] = mac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey];
  if (other || mod !== wanted.includes("Mod") || press.altKey !== wanted.includes("Alt")) return false;
  // On some layouts it takes Shift to type a symbol or a digit.
  if (/^[^A-Z]$/.test(key)) return press.key === key || press.code === `Digit${key}`;
  if (press.shiftKey !== wanted.includes("Shift")) return false;
  // With Option on a Mac, or a Greek or Cyrillic layout, `key` is not a Latin letter, so the physical key is matched.
  return /^[a-z]$/i.test(press.key) ? press.key.toUpperCase() === key : press.key === key || press.code === `Key${key}`;
}

const MAC_SYMBOLS: Record<string, string> = { Mod: "⌘", Shift: "⇧", Alt: "⌥" };

/** A shortcut as this system writes it: `Ctrl+K` or `⌘K`. */
export function formatKeys(keys: Keys): string {
  if (!isMac) return keys.replace("Mod", "Ctrl");
  return parts(keys).reduce((text, part) => text + (MAC_SYMBOLS[part] ?? part), "");
}
