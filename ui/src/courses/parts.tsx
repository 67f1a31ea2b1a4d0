import { ChevronRight, TriangleAlert, type LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";

export function Panel({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="course-panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface FoldProps {
  title: string;
  count: number;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A group that is drawn only while it is open, and not at all while it is empty. */
export function Fold({ title, count, startsOpen = false, children }: FoldProps) {
  const [open, setOpen] = useState(startsOpen);
  if (count === 0) return null;
  return (
    <div className="course-fold" role="group" aria-label={title}>
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight />
          {title} <span>{count}</span>
        </button>
      </h3>
      {open && children}
    </div>
  );
}

interface TagProps {
  tone?: "neutral" | "accent" | "success";
  icon?: LucideIcon;
  title?: string;
  children: string;
}

export function Tag({ tone = "neutral", icon: Icon, title, children }: TagProps) {
  return (
    <span className="course-tag" data-tone={tone} title={title}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </span>
  );
}

/** A reason to doubt a date. */
export function Caution({ children }: { children: string }) {
  return (
    <p className="deadline-note" data-tone="warning">
      <TriangleAlert />
      {children}
    </p>
  );
}
