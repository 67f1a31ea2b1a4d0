import type { ModelView, Prices } from "../api/generated";
import { compact } from "../format/quantities";

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 3 });

/** For a million tokens. */
export function priceText({ prompt, answer }: Prices): string {
  return prompt === 0 && answer === 0 ? "Free" : `${dollars.format(prompt)} in, ${dollars.format(answer)} out`;
}

/** A line that tells a model from its neighbours. */
export function about({ provider, window, prices }: ModelView): string {
  return [provider, `${compact(window)} window`, ...(prices ? [priceText(prices)] : [])].join(" · ");
}
