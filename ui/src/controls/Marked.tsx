import { spans } from "../format/spans";

export function Marked({ text, ranges }: { text: string; ranges: Parameters<typeof spans>[1] }) {
  return spans(text, ranges).map((span, index) => (span.marked ? <mark key={index}>{span.text}</mark> : span.text));
}
