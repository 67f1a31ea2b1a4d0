import { Decoration, WidgetType } from "@codemirror/view";

class TextWidget extends WidgetType {
  constructor(
    readonly text: string,
    readonly className: string,
  ) {
    super();
  }

  override eq(other: TextWidget) {
    return other.text === this.text && other.className === this.className;
  }

  toDOM() {
    return Object.assign(document.createElement("div"), { className: this.className, textContent: this.text });
  }
}

/** A line in an editor that is not part of its text. */
export function textWidget(text: string, className: string, place: "above" | "below"): Decoration {
  return Decoration.widget({ widget: new TextWidget(text, className), block: true, side: place === "above" ? -1 : 1 });
}
