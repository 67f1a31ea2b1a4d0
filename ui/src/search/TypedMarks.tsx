import { Marked } from "../controls/Marked";
import { typedWords } from "./typedWords";

export function TypedMarks({ text, query }: { text: string; query: string }) {
  return <Marked text={text} ranges={typedWords(text, query)} />;
}
