import type { Element } from "hast";
import { ImageOff } from "lucide-react";
import { createContext, lazy, memo, Suspense, use, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { ExternalLink } from "../controls/ExternalLink";
import { CodeBlock } from "./CodeBlock";
import { withInlays, type Inlay } from "./inlays";
import { plainDollars } from "./plainDollars";
import "./markdown.css";

const Formula = lazy(() => import("./Formula"));

const plugins = [remarkGfm, remarkMath, plainDollars];

type DrawInlay = (index: number) => ReactNode;

// A context, so that `components` stays the same and a streamed token remounts nothing.
const Inlays = createContext<DrawInlay | undefined>(undefined);

function Inlaid({ index }: { index: number }) {
  return use(Inlays)?.(index);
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
    return language === "math" ? <Maths tex={text} display /> : <CodeBlock language={language} code={text} />;
  },
  code: ({ node, children }) => {
    const code = node && read(node);
    return code?.language === "math" ? <Maths tex={code.text} display={false} /> : <code>{children}</code>;
  },
  table: ({ children }) => (
    <div className="markdown-table">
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
export default memo(function Markdown({ text, inlays = [], drawInlay }: Props) {
  const { source, plugin } = withInlays(text, inlays);
  return (
    <div className="markdown">
      <Inlays value={drawInlay}>
        <ReactMarkdown remarkPlugins={[...plugins, plugin]} components={components}>
          {source}
        </ReactMarkdown>
      </Inlays>
    </div>
  );
});

function read(code: Element): { language: string | undefined; text: string } {
  const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  return { language: /language-([^,]+)/.exec(String(code.properties.className))?.[1], text: text.replace(/\n$/, "") };
}

function Maths({ tex, display }: { tex: string; display: boolean }) {
  return (
    <Suspense fallback={<code>{tex}</code>}>
      <Formula tex={tex} display={display} />
    </Suspense>
  );
}
