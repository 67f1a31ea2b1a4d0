import { memo } from "react";
import { CopyButton } from "../controls/CopyButton";
import { Highlighted } from "./renderers";

// Memoised, so that a streamed token does not highlight the finished blocks again.
export const CodeBlock = memo(function CodeBlock({ language, code }: { language: string | undefined; code: string }) {
  return (
    <div className="code-block">
      <div className="code-block-bar">
        <span>{language}</span>
        <CopyButton label="Copy code" text={code} />
      </div>
      <pre tabIndex={0}>
        <code>{language ? <Highlighted language={language} code={code} /> : code}</code>
      </pre>
    </div>
  );
});
