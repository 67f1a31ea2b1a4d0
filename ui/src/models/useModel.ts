import type { ModelId, ModelView } from "../api/generated";
import { useWorkspace } from "../state/workspace";

/** The model of that id or, for null, the default. Nothing if it was removed, or there is no default. */
export function useModel(id: ModelId | null): ModelView | undefined {
  return useWorkspace(({ settings }) => settings.models.find((model) => model.id === (id ?? settings.default_model)));
}
