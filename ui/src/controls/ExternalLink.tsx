import type { ReactNode } from "react";
import { openInBrowser } from "../api/system";
import { orToast } from "./toasts";

/** Opens in the system's browser. Any address but a web page's or a mail's is left as plain words. */
export function ExternalLink({ href, children }: { href: string | undefined; children: ReactNode }) {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span>{children}</span>;
  return (
    <a
      href={href}
      title={href}
      onClick={(event) => {
        event.preventDefault();
        orToast(openInBrowser(href));
      }}
    >
      {children}
    </a>
  );
}
