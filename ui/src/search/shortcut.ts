/** Opens the search panel of the open chat. */
export const SEARCH_KEYS = "Mod+K";
