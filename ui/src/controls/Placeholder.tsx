import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import "./Placeholder.css";

/** The empty state of a view, drawn in its middle. */
export function Placeholder({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="placeholder">
      <Icon />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Loading({ children }: { children: string }) {
  return (
    <div className="placeholder loading" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}
