import { call } from "../api/core";
import type { Chat } from "../api/generated";
import { chooseSavePath } from "../api/system";
import { toast } from "../controls/toasts";

export async function exportChat({ node, title }: Chat) {
  const path = await chooseSavePath(title.replace(/…$/, ""), "Markdown", "md");
  if (path === null) return;
  await call("export_chat_to", { chat: node.id, path });
  toast({ tone: "success", title: "Chat exported", detail: path });
}
