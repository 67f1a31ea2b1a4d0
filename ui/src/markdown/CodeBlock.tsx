import { lazy, memo, Suspense } from "react";
import { CopyButton } from "../controls/CopyButton";

const Highlighted = lazy(() => import("./Highlighted"));

// Memoised, so that a streamed token does not highlight the finished blocks again.
export const CodeBlock = memo(function CodeBlock({ language, code }: { language: string | undefined; code: string }) {
  return (
    <div className="code-block">
      <div className="code-block-bar">
        <span>{language}</span>
        <CopyButton label="Copy code" text={code} />
      </div>
      <pre tabIndex={0}>
        <code>
          <Suspense fallback={code}>{language ? <Highlighted language={language} code={code} /> : code}</Suspense>
        </code>
      </pre>
    </div>
  );
});
