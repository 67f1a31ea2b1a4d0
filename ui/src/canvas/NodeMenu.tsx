import { Ellipsis, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { NodeId } from "../api/generated";
import { IconButton } from "../controls/Button";
import { Menu, MenuItem, MenuSeparator } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { deleteNodes } from "./actions";

export function NodeMenu({ node, children }: { node: NodeId; children: ReactNode }) {
  return (
    // A click in the menu is not a click on the node, though React would pass it up through the portal.
    <div className="nodrag nokey" onClick={(event) => event.stopPropagation()}>
      <Menu trigger={<IconButton small icon={Ellipsis} label="More actions" />}>
        {children}
        <MenuSeparator />
        <MenuItem icon={Trash2} onSelect={() => orToast(deleteNodes([node]))}>
          Delete
        </MenuItem>
      </Menu>
    </div>
  );
}
