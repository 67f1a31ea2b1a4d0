import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef } from "react";

export function Formula({ tex, display }: { tex: string; display: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    // A formula that is still streaming in does not parse. KaTeX then shows its source.
    const options = { displayMode: display, throwOnError: false, errorColor: "var(--text-soft)", maxSize: 20 };
    katex.render(tex, element.current, { ...options, strict: false, trust: false });
  }, [tex, display]);
  // A wide formula scrolls, so it needs a tab stop.
  return <span ref={element} data-tex={tex} {...(display && { className: "formula-display", tabIndex: 0 })} />;
}
