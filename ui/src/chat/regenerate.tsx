import type { ReactElement } from "react";
import { RotateCw } from "lucide-react";
import { call } from "../api/core";
import type { ModelId, NodeId, TurnId } from "../api/generated";
import { Menu, MenuItem, MenuLabel } from "../controls/Menu";
import { withVault } from "../credentials/vault";
import { useWorkspace } from "../state/workspace";

export function regenerate(chat: NodeId, turn: TurnId, model: ModelId | null): Promise<TurnId> {
  return withVault(() => call("regenerate", { chat, turn, model }));
}

export function useAnswering(chat: NodeId): boolean {
  return useWorkspace((state) => state.chats[chat]?.streaming ?? false);
}

/** Draws nothing unless there is a choice. */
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
