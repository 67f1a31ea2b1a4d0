import { X } from "lucide-react";
import { AlertDialog, Dialog as Radix, VisuallyHidden } from "radix-ui";
import type { ReactNode } from "react";
import { Button, IconButton } from "./Button";
import { runCommand } from "./command";
import { useReturnFocus } from "./useReturnFocus";
import "./Dialog.css";

interface DialogProps {
  title: string;
  description: string;
  /** Sized for a form. Otherwise the dialog fills most of the window. */
  small?: boolean;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal. It is open for as long as it is mounted. */
export function Dialog({ title, description, small, className = "", onClose, children }: DialogProps) {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" />
        <Radix.Content
          className={`dialog ${small ? "dialog-small" : "dialog-large"} ${className}`}
          // A stray click must not throw away a half-filled form.
          onPointerDownOutside={(event) => small && event.preventDefault()}
          onCloseAutoFocus={useReturnFocus()}
          // This runs when no `autoFocus` took effect, as when a dialog under this one still trapped the focus.
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            if (!(event.target instanceof HTMLElement)) return;
            const field = small ? event.target.querySelector<HTMLElement>(".input") : null;
            (field ?? event.target).focus();
          }}
        >
          <header className="dialog-header">
            <Radix.Title className="truncate">{title}</Radix.Title>
            <Radix.Description className="soft">{description}</Radix.Description>
            <IconButton icon={X} label="Close" onClick={onClose} />
          </header>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A modal that is all content: its title is for screen readers, and a click beside it closes it. */
export function BareDialog({ title, className = "", onClose, children }: Omit<DialogProps, "description" | "small">) {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" />
        <Radix.Content
          className={`dialog ${className}`}
          aria-describedby={undefined}
          onCloseAutoFocus={useReturnFocus()}
        >
          <VisuallyHidden.Root asChild>
            <Radix.Title>{title}</Radix.Title>
          </VisuallyHidden.Root>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmProps {
  title: string;
  confirm: string;
  cancel: string;
  /** Runs after `onClose`. Its failure is shown as a toast. */
  onConfirm: () => unknown;
  onClose: () => void;
  children: string;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, confirm, cancel, onConfirm, onClose, children }: ConfirmProps) {
  function goAhead() {
    onClose();
    runCommand({ run: onConfirm });
  }

  return (
    <AlertDialog.Root open onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="overlay" />
        <AlertDialog.Content className="dialog dialog-confirm" onCloseAutoFocus={useReturnFocus()}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          <AlertDialog.Description className="soft">{children}</AlertDialog.Description>
          <footer>
            <AlertDialog.Cancel asChild>
              <Button>{cancel}</Button>
            </AlertDialog.Cancel>
            <Button variant="danger" onClick={goAhead}>
              {confirm}
            </Button>
          </footer>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
