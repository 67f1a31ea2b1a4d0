import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { useMemo, type RefObject } from "react";
import type { Role } from "../api/generated";
import { Button } from "../controls/Button";
import { Editor, readOnlyText, type Marks } from "../controls/Editor";
import { textWidget } from "../controls/textWidget";
import { counted } from "../format/quantities";
import type { Transcript } from "./transcript";

const roles: Record<Role | "tools", string> = {
  system: "System",
  user: "User",
  assistant: "Assistant",
  tool: "Tool result",
  tools: "Tools",
};

const markers = new MatchDecorator({
  regexp: /^-{3,} (Start|End) of file: .*/g,
  decoration: Decoration.mark({ class: "prompt-marker" }),
});

const extensions = [
  readOnlyText,
  ViewPlugin.define(
    (view) => ({
      tints: markers.createDeco(view),
      update(update: ViewUpdate) {
        this.tints = markers.updateDeco(update, this.tints);
      },
    }),
    { decorations: (plugin) => plugin.tints },
  ),
];
const attributes = { "aria-label": "Messages", tabindex: "0" };

export function scrollToOffset(view: EditorView | null, offset: number | undefined) {
  if (offset === undefined) return;
  view?.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start", yMargin: 40 }) });
}

/** CodeMirror lays out only the lines in view, so the size of the prompt does not matter. */
export function PromptView({ viewRef, prompt }: { viewRef: RefObject<EditorView | null>; prompt: Transcript }) {
  const { text, starts } = prompt;
  const headings = useMemo<Marks>(
    () => ({
      text,
      decorate: () => starts.map(({ role, offset }) => textWidget(roles[role], "prompt-role", "above").range(offset)),
    }),
    [text, starts],
  );

  return (
    <section className="prompt" aria-label="Prompt">
      <header>
        <strong>{counted(starts.filter(({ role }) => role !== "tools").length, "message")}</strong>
        <Button small variant="quiet" onClick={() => scrollToOffset(viewRef.current, 0)}>
          Top
        </Button>
        <Button small variant="quiet" onClick={() => scrollToOffset(viewRef.current, starts.at(-1)?.offset)}>
          Last message
        </Button>
        <Button small variant="quiet" onClick={() => scrollToOffset(viewRef.current, text.length)}>
          End
        </Button>
      </header>
      <Editor
        viewRef={viewRef}
        className="prompt-text mono"
        value={text}
        attributes={attributes}
        extensions={extensions}
        marks={headings}
      />
    </section>
  );
}
