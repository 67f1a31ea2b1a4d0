import { useState } from "react";
import "./Clamped.css";

/** About four lines of a narrow panel. */
const SHORT = 240;

/** Text that shows only its first lines until the student asks for the rest. */
export function Clamped({ children }: { children: string }) {
  const [open, setOpen] = useState(false);
  if (children.length <= SHORT) return children;
  return (
    <>
      <span className="clamped" data-open={open}>
        {children}
      </span>
      <button type="button" className="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? "Show less" : "Show all"}
      </button>
    </>
  );
}
