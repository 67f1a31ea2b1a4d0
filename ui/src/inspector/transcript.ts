import type { ManifestFile, Message, Role } from "../api/generated";

/** A request's messages as one text, with the offset at which each begins. */
export interface Transcript {
  text: string;
  starts: { role: Role; offset: number }[];
}

export function transcript(messages: Message[]): Transcript {
  let next = 0;
  const starts = messages.map(({ role, text }) => {
    const offset = next;
    next += text.length + 1;
    return { role, offset };
  });
  return { text: messages.map(({ text }) => text).join("\n"), starts };
}

/** Where to scroll to for a file, if it is there. Blocks are in the last message; an earlier one may quote a marker. */
export function blockOffset({ text, starts }: Transcript, file: Pick<ManifestFile, "alias" | "path">) {
  const offset = text.indexOf(`Start of file: ${file.alias}/${file.path} -`, starts.at(-1)?.offset);
  return offset < 0 ? undefined : offset;
}
