import { SavedInput } from "../controls/Fields";
import type { SavedText } from "../controls/useSavedText";

export function AliasInput({ alias }: { alias: SavedText }) {
  return (
    <SavedInput
      field={alias}
      label="Alias"
      placeholder="alias"
      title="The name that you type after @git:"
      className="title-input nodrag"
      // No wider than its text, which leaves the rest of a node's title bar to drag it by.
      style={{ width: `calc(${Math.max(alias.text.length, 5)}ch + 16px)` }}
    />
  );
}
