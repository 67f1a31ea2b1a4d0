import type { ModelListing, ModelView, Prices, ProviderKind, ProviderView, WindowSource } from "../api/generated";
import { compact } from "../format/quantities";

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 3 });

export const KIND_NOTES: Record<ProviderKind, string> = {
  gemini: "Has a free plan",
  openai: "GPT models",
  anthropic: "Claude models",
  openrouter: "Many models, some free",
  ollama: "On your computer",
  lmstudio: "On your computer",
  compatible: "Your university’s server, llama.cpp, vLLM, Groq and others",
};

const SOURCES: Record<WindowSource, string> = {
  provider: "",
  student: ", set by you",
  overflow: ", corrected after an overflow",
  assumed: ", assumed",
};

export function isFree({ prompt, answer }: Prices): boolean {
  return prompt === 0 && answer === 0;
}

function priceText(prices: Prices): string {
  return isFree(prices) ? "Free" : `${dollars.format(prices.prompt)} in, ${dollars.format(prices.answer)} out per 1M`;
}

/** A model's line in the picker, which names its provider. */
export function pickerLine({ provider, window, prices }: ModelView): string {
  return line(provider, `${size(window)} window`, prices && priceText(prices));
}

/** A model's line in its provider's list. */
export function modelLine(model: ModelView | ModelListing): string {
  const source = "window_source" in model ? SOURCES[model.window_source] : "";
  return line(
    model.label !== model.name && model.name,
    model.window === null ? "Window not given" : `${size(model.window)} window${source}`,
    model.prices && priceText(model.prices),
    model.takes_tools === false && "No tools",
  );
}

/** An OpenAI-compatible server is named after its host, so only the whole address tells two on one host apart. */
export function providerLine({ kind, base_url, key, key_variable }: ProviderView): string {
  const address = kind === "compatible" ? base_url : new URL(base_url).host;
  return line(address, key_variable ? `Key from ${key_variable}` : key ? "Key stored" : "No key");
}

/** A window size as providers write it: 131,072 is 128k, and so is 128,000. */
function size(window: number): string {
  return window % 1024 === 0 && window % 1000 !== 0 && window < 1e6 ? `${window / 1024}k` : compact(window);
}

function line(...parts: (string | false | null)[]): string {
  return parts.filter(Boolean).join(" · ");
}
