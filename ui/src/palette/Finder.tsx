import { Command } from "cmdk";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { runCommand } from "../controls/command";
import { BareDialog } from "../controls/Dialog";
import { showOverlay } from "./overlay";
import "./palette.css";

interface Props {
  title: string;
  placeholder: string;
  query: string;
  onQuery: (query: string) => void;
  /** Drawn below the choices: why there are none, or no more. */
  status?: ReactNode;
  children: ReactNode;
}

/** A search field over a list of choices, which the caller has filtered and sorted. */
export function Finder({ title, placeholder, query, onQuery, status, children }: Props) {
  return (
    <BareDialog title={title} className="finder" onClose={() => showOverlay(null)}>
      <Command label={title} shouldFilter={false} loop vimBindings={false}>
        <div className="finder-field">
          <Search />
          <Command.Input autoFocus placeholder={placeholder} value={query} onValueChange={onQuery} />
        </div>
        <Command.List label="Results">{children}</Command.List>
        <div className="finder-status" aria-live="polite">
          {status}
        </div>
      </Command>
    </BareDialog>
  );
}

export function Choice({ id, run, children }: { id: string; run: () => unknown; children: ReactNode }) {
  function onSelect() {
    // The dialog traps the focus until it is unmounted, and the chosen command may need to move it.
    flushSync(() => showOverlay(null));
    runCommand({ run });
  }
  return (
    <Command.Item className="finder-choice" value={id} onSelect={onSelect}>
      {children}
    </Command.Item>
  );
}
