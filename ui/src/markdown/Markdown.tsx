import type { Element } from "hast";
import { ImageOff } from "lucide-react";
import { createContext, memo, use, type ReactNode } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { ExternalLink } from "../controls/ExternalLink";
import { share } from "../state/share";
import { blockStarts } from "./blocks";
import { CodeBlock } from "./CodeBlock";
import { formulas, type FormulaSpan } from "./formulas";
import { withInlays, type Inlay } from "./inlays";
import { Formula } from "./renderers";
import "./markdown.css";

// `formulas` extracts the maths first. remark-math sees only `$$` blocks that are still streaming or hold a blank line.
const plugins: NonNullable<Options["remarkPlugins"]> = [remarkGfm, [remarkMath, { singleDollarTextMath: false }]];

type DrawInlay = (index: number) => ReactNode;

/** One of the caller's inlays, with its index among them. */
type Given = Inlay & { index: number };

// Contexts, so that `components` stays the same and a streamed token remounts nothing.
const Inlays = createContext<DrawInlay | undefined>(undefined);
const Spans = createContext<(Given | FormulaSpan)[]>([]);

function Inlaid({ index }: { index: number }) {
  const span = use(Spans)[index];
  if (!span) return null;
  return "tex" in span ? <Formula tex={span.tex} display={span.display} /> : use(Inlays)?.(span.index);
}

const components: Components = {
  cite: ({ node }) => <Inlaid index={Number(node?.properties.dataInlay)} />,
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would tell its host whatever the model wrote into the address.
  img: ({ src, alt }) => (
    <ExternalLink href={src}>
      <ImageOff /> {alt || "Image"}
    </ExternalLink>
  ),
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const { language, text } = read(code);
    return language === "math" ? <Formula tex={text} display /> : <CodeBlock language={language} code={text} />;
  },
  code: ({ node, children }) => {
    const code = node && read(node);
    return code?.language === "math" ? <Formula tex={code.text} display={false} /> : <code>{children}</code>;
  },
  table: ({ children }) => (
    <div className="markdown-table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

interface Props {
  text: string;
  /** Ordered parts of the text that `drawInlay` draws in its place. */
  inlays?: readonly Inlay[];
  drawInlay?: DrawInlay;
}

/** A model's answer. It may repeat anything that a repository says, so it can run no HTML and load nothing. */
export const Markdown = memo(function Markdown({ text, inlays = [], drawInlay }: Props) {
  const starts = blockStarts(text, inlays);
  return (
    <div className="markdown">
      <Inlays value={drawInlay}>
        {starts.map((start, index) => {
          const end = starts[index + 1] ?? text.length;
          const own = inlays.flatMap(({ from, to }, index) =>
            start <= from && from < end ? [{ from: from - start, to: to - start, index }] : [],
          );
          return <Block key={index} text={text.slice(start, end)} inlays={own} />;
        })}
      </Inlays>
    </div>
  );
});

const Block = memo(
  function Block({ text, inlays }: { text: string; inlays: Given[] }) {
    const maths = formulas(text).filter(({ from, to }) =>
      inlays.every((inlay) => inlay.to <= from || to <= inlay.from),
    );
    const spans = [...inlays, ...maths].sort((a, b) => a.from - b.from);
    const { source, plugin } = withInlays(text, spans);
    return (
      <Spans value={spans}>
        <ReactMarkdown remarkPlugins={[...plugins, plugin]} components={components}>
          {source}
        </ReactMarkdown>
      </Spans>
    );
  },
  (before, now) => before.text === now.text && share(before.inlays, now.inlays) === before.inlays,
);

function read(code: Element): { language: string | undefined; text: string } {
  const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  return { language: /language-([^,]+)/.exec(String(code.properties.className))?.[1], text: text.replace(/\n$/, "") };
}
