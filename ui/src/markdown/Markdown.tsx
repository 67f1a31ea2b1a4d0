import type { Element } from "hast";
import { ImageOff } from "lucide-react";
import { lazy, memo, Suspense } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { ExternalLink } from "../controls/ExternalLink";
import { CodeBlock } from "./CodeBlock";
import { plainDollars } from "./plainDollars";
import "./markdown.css";

const Formula = lazy(() => import("./Formula"));

const plugins = [remarkGfm, remarkMath, plainDollars];

const components: Components = {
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

/** A model's answer. It may repeat anything that a repository says, so it can run no HTML and load nothing. */
export default memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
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
