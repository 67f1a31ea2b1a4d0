import type { ManifestFile, Message, Role } from "../api/generated";
import { pathOf } from "../format/paths";

/** A request's messages as one text, with the offset at which each begins. */
export interface Transcript {
  text: string;
  starts: { role: Role | "tools"; offset: number }[];
}

export function transcript(messages: Message[], tools: string[] = []): Transcript {
  const parts = [
    ...(tools.length > 0 ? [{ role: "tools" as const, text: tools.join("\n") }] : []),
    ...messages.map(({ role, text, tool_calls = [] }) => {
      const calls = tool_calls.map((call) => `${call.name}(${JSON.stringify(call.arguments)})`);
      return { role, text: [text, ...calls].filter(Boolean).join("\n") };
    }),
  ];
  let next = 0;
  const starts = parts.map(({ role, text }) => {
    const offset = next;
    next += text.length + 1;
    return { role, offset };
  });
  return { text: parts.map(({ text }) => text).join("\n"), starts };
}

/**
 * The offset of a file's block. The search starts at the student's last message, since an earlier one may quote a
 * marker.
 */
export function blockOffset({ text, starts }: Transcript, file: Pick<ManifestFile, "alias" | "path">) {
  const students = starts.filter(({ role }) => role === "user").at(-1);
  const offset = text.indexOf(`Start of file: ${pathOf(file)} -`, students?.offset);
  return offset < 0 ? undefined : offset;
}
