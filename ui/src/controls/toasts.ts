import { create } from "zustand";
import { asAppError } from "../api/core";

export interface Toast {
  tone: "neutral" | "success" | "warning" | "danger";
  title: string;
  detail?: string;
  action?: { label: string; run: () => void };
}

const MOST_AT_ONCE = 3;
let nextId = 0;

export const useToasts = create<{ toasts: (Toast & { id: number })[] }>(() => ({ toasts: [] }));

export function toast(content: Toast) {
  const id = nextId++;
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts, { ...content, id }].slice(-MOST_AT_ONCE) }));
}

export function dismissToast(id: number) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

/** Shows a toast if the work fails. For work that is not awaited and has no place of its own to show an error. */
export function orToast(work: Promise<unknown>) {
  work.catch((thrown: unknown) => {
    const { message, hint } = asAppError(thrown);
    toast({ tone: "danger", title: message, detail: hint });
  });
}

/** Shows a toast that says what was done, with an Undo button. */
export function offerUndo(title: string, undo: () => Promise<unknown>) {
  toast({ tone: "neutral", title, action: { label: "Undo", run: () => orToast(undo()) } });
}
