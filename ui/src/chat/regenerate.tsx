import { RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { call } from "../api/core";
import type { ModelId, ModelView, NodeId, Turn, TurnId } from "../api/generated";
import { Menu, MenuItem, MenuLabel } from "../controls/Menu";
import { withVault } from "../credentials/vault";
import { useModel } from "../models/useModel";
import { useWorkspace } from "../state/workspace";

export function regenerate(chat: NodeId, turn: TurnId, model: ModelId | null): Promise<TurnId> {
  return withVault(() => call("regenerate", { chat, turn, model }));
}

export function useAnswering(chat: NodeId): boolean {
  return useWorkspace((state) => state.chats[chat]?.streaming ?? false);
}

/**
 * The chat's model, if this turn was answered by a different one. A retry button must then name the model that it uses.
 */
export function useDifferingModel(chat: NodeId, { model_id, side_by_side }: Turn): ModelView | undefined {
  const model = useModel(useWorkspace((state) => state.chats[chat]?.model ?? null));
  return model_id === null || side_by_side || model?.id === model_id ? undefined : model;
}

/** A menu of models to retry with. It draws nothing if there is only one. */
export function OtherModels({ trigger, onPick }: { trigger: ReactElement; onPick: (model: ModelId) => void }) {
  const models = useWorkspace((state) => state.settings.models);
  if (models.length < 2) return null;
  return (
    <Menu trigger={trigger}>
      <MenuLabel>Ask again with</MenuLabel>
      {models.map(({ id, label }) => (
        <MenuItem key={id} icon={RotateCw} onSelect={() => onPick(id)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
