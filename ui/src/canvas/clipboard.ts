import { call } from "../api/core";
import type { NodeId, Point } from "../api/generated";
import { copyText } from "../api/system";
import { openAndRevealChat, reveal } from "../state/navigation";
import { nodeName, repoAtNode, useWorkspace } from "../state/workspace";
import { nodeBox, type FlowNode } from "./flowNodes";
import { enclosing, freeSpot, PAIR_SIZE, type Size } from "./geometry";
import { allNodes, mountedCanvas, snapped, spotFor } from "./mounted";

/**
 * The nodes last copied. The system clipboard gets their text, and while it still holds that text, Paste copies the
 * nodes.
 */
let copied: { nodes: NodeId[]; size: Size; text: string } | null = null;

const ids = (nodes: FlowNode[]) => nodes.map((node) => node.id);

/** Windows changes a text's line ends on its way through the clipboard. */
const plain = (text: string) => text.replaceAll("\r", "").trim();

export function hasCopiedNodes(): boolean {
  return copied !== null;
}

export async function copyNodes(nodes: FlowNode[]) {
  const state = useWorkspace.getState();
  const words = (id: NodeId) => state.notes[id]?.text.trim() || repoAtNode(state, id)?.url || nodeName(state, id);
  const text = ids(nodes).map(words).join("\n\n");
  copied = { nodes: ids(nodes), size: enclosing(nodes.map(nodeBox)), text };
  await copyText(text);
}

export async function cutNodes(nodes: FlowNode[]) {
  await copyNodes(nodes);
  mountedCanvas()?.pane.focus();
  await call("delete_nodes", { nodes: ids(nodes) });
}

export async function duplicateNodes(nodes: FlowNode[]) {
  const box = enclosing(nodes.map(nodeBox));
  const at = snapped(freeSpot({ x: box.x, y: box.y }, box, allNodes().map(nodeBox), "right"));
  reveal({ nodes: await call("copy_nodes", { nodes: ids(nodes), at }) });
}

export async function pasteNodes(at?: Point) {
  if (!copied) return;
  reveal({ nodes: await call("copy_nodes", { nodes: copied.nodes, at: at ?? spotFor(copied.size, "right") }) });
}

export async function paste(text: string) {
  if (copied && plain(copied.text) === plain(text)) return pasteNodes();
  const pasted = await call("paste_text", { text, at: spotFor(PAIR_SIZE, "right") });
  if (pasted.kind === "repo") openAndRevealChat(pasted.started.chat);
  else reveal({ nodes: [pasted.node] });
}
