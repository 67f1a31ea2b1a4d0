import { spans } from "../format/spans";
import { typedWords } from "./typedWords";

export function Marked({ text, query }: { text: string; query: string }) {
  return spans(text, typedWords(text, query)).map((span, index) =>
    span.marked ? <mark key={index}>{span.text}</mark> : span.text,
  );
}
