import { ClipboardPaste } from "lucide-react";
import type { NodeId, Point } from "../api/generated";
import { MenuCommand, MenuSeparator, PointMenu } from "../controls/Menu";
import { addChat, addNote, addRepo } from "./actions";
import { hasCopiedNodes, pasteNodes } from "./clipboard";
import { ADD, EDIT } from "./commands";
import { spotUnder } from "./mounted";
import { NodeItems } from "./NodeMenu";

/** Where the context menu was opened, in window coordinates, and on which nodes. */
export interface MenuTarget {
  point: Point;
  nodes: NodeId[];
}

export function CanvasMenu({ target: { point, nodes }, onClose }: { target: MenuTarget; onClose: () => void }) {
  const [first] = nodes;
  return (
    <PointMenu point={point} label="Canvas actions" onClose={onClose}>
      {first === undefined && <PaneItems at={spotUnder(point)} />}
      {first !== undefined && (nodes.length === 1 ? <NodeItems node={first} /> : <SelectionItems />)}
    </PointMenu>
  );
}

function PaneItems({ at }: { at: Point }) {
  return (
    <>
      <MenuCommand {...ADD.repo} run={() => addRepo(at)} />
      <MenuCommand {...ADD.chat} run={() => addChat(at)} />
      <MenuCommand {...ADD.note} run={() => addNote(at)} />
      <MenuCommand {...ADD.folder} />
      <MenuSeparator />
      {hasCopiedNodes() && (
        <MenuCommand name="Paste" icon={ClipboardPaste} keys={["Mod+V"]} run={() => pasteNodes(at)} />
      )}
      <MenuCommand {...EDIT.selectAll} />
      <MenuCommand {...EDIT.tidy} />
      <MenuCommand {...EDIT.fit} />
    </>
  );
}

function SelectionItems() {
  return (
    <>
      <MenuCommand {...EDIT.tidy} />
      <MenuCommand {...EDIT.duplicate} />
      <MenuCommand {...EDIT.copy} />
      <MenuCommand {...EDIT.cut} />
      <MenuSeparator />
      <MenuCommand {...EDIT.delete} />
    </>
  );
}
