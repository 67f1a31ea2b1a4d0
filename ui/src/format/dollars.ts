const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const fractions = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });

/** A turn often costs less than a cent, which must not read as nothing. */
export function dollars(amount: number): string {
  if (amount === 0) return "free";
  if (amount < 0.0001) return "under $0.0001";
  return (amount < 0.01 ? fractions : cents).format(amount);
}
