import type { TurnId } from "../api/generated";

interface Selected {
  turn: TurnId;
  range: Range;
  answer: HTMLElement;
}

function around(node: Node, selector: string) {
  return (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>(selector);
}

/** What is selected, if it starts in an answer that has ended. */
export function selectedAnswer(): Selected | undefined {
  const selection = getSelection();
  if (!selection?.toString().trim()) return undefined;
  const range = selection.getRangeAt(0);
  const answer = around(range.startContainer, ".turn-answer");
  const { turn, status } = answer?.dataset ?? {};
  return answer && turn && status !== "streaming" ? { turn, range, answer } : undefined;
}

/** The selected words of the answer. A formula goes whole and as TeX, since its glyphs alone are out of order. */
export function quotation({ range, answer }: Selected): string {
  const quoted = range.cloneRange();
  if (!answer.contains(range.endContainer)) quoted.setEnd(answer, answer.childNodes.length);
  const [first, last] = [quoted.startContainer, quoted.endContainer].map((end) => around(end, "[data-tex]"));
  if (first) quoted.setStartBefore(first);
  if (last) quoted.setEndAfter(last);

  const copy = document.createElement("div");
  copy.append(quoted.cloneContents());
  for (const control of copy.querySelectorAll("button, .code-block-bar")) control.remove();
  for (const formula of copy.querySelectorAll<HTMLElement>("[data-tex]")) {
    const { tex = "" } = formula.dataset;
    formula.textContent = formula.matches(".formula-display") ? `\\[${tex}\\]` : `\\(${tex}\\)`;
  }
  // Only what is laid out has line breaks, and a part of a code block comes without the element that keeps them.
  if (around(quoted.commonAncestorContainer, "pre")) copy.style.whiteSpace = "pre";
  answer.append(copy);
  const text = copy.innerText;
  copy.remove();
  return text;
}
