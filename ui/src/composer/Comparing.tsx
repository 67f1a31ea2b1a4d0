import { Columns2, X } from "lucide-react";
import { useState } from "react";
import type { Chat, ModelId, ModelView } from "../api/generated";
import { Button } from "../controls/Button";
import { Menu, MenuCheck, MenuLabel } from "../controls/Menu";
import { useModel } from "../models/useModel";
import { useWorkspace } from "../state/workspace";
import { Chip, Line } from "./ContextLines";

const MOST_OTHERS = 2;

export type Comparing = ReturnType<typeof useComparing>;

/** The models that the next message goes to beside the chat's own. */
export function useComparing(chat: Chat) {
  const [ticked, setTicked] = useState<ModelId[]>([]);
  const own = useModel(chat.model);
  const offered = useWorkspace((state) => state.settings.models).filter((model) => own && model.id !== own.id);
  const others = offered.filter(({ id }) => ticked.includes(id));
  const toggle = ({ id }: ModelView) =>
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id].slice(-MOST_OTHERS));
  const models = own && others.length > 0 ? [own, ...others].map(({ id }) => id) : null;
  return { offered, others, models, toggle, clear: () => setTicked([]) };
}

export function CompareMenu({ comparing: { offered, others, toggle } }: { comparing: Comparing }) {
  if (offered.length === 0) return null;
  const label = "Compare models";
  return (
    <Menu
      trigger={
        <Button small variant="quiet" className="icon-button" icon={Columns2} aria-label={label} title={label} />
      }
    >
      <MenuLabel>Also ask, side by side</MenuLabel>
      {offered.map((model) => (
        <MenuCheck key={model.id} checked={others.includes(model)} onSelect={() => toggle(model)}>
          {model.label}
        </MenuCheck>
      ))}
    </Menu>
  );
}

export function ComparedWith({ comparing: { others, toggle } }: { comparing: Comparing }) {
  return (
    <Line title="Side by side with" sent>
      {others.map((model) => (
        <Chip key={model.id} text={model.label} label={`Do not ask ${model.label}`} onClick={() => toggle(model)}>
          <X />
        </Chip>
      ))}
    </Line>
  );
}
