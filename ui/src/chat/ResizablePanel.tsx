import type { ReactNode } from "react";
import { useNavigation } from "../state/navigation";

const MIN_WIDTH = 400;
/** What the sidebar and the canvas keep. */
const LEFT_OVER = 384;
const COLUMN_WIDTH = 340;
const KEY_STEPS: Record<string, number> = { ArrowLeft: 32, ArrowRight: -32 };

function resize(width: number) {
  useNavigation.setState({ panelWidth: Math.round(Math.max(MIN_WIDTH, Math.min(width, innerWidth - LEFT_OVER))) });
}

/** Makes room for answers side by side. */
export function widenFor(columns: number) {
  resize(Math.max(useNavigation.getState().panelWidth, columns * COLUMN_WIDTH));
}

export function ResizablePanel({ label, children }: { label: string; children: ReactNode }) {
  const width = useNavigation((state) => state.panelWidth);
  return (
    <aside
      className="chat-panel"
      aria-label={label}
      style={{ width: `clamp(${MIN_WIDTH}px, ${width}px, 100vw - ${LEFT_OVER}px)` }}
    >
      <div
        className="chat-resizer"
        role="separator"
        aria-label="Width of the chat"
        aria-orientation="vertical"
        aria-valuenow={width}
        aria-valuemin={MIN_WIDTH}
        aria-valuemax={Math.max(width, innerWidth - LEFT_OVER)}
        tabIndex={0}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(innerWidth - event.clientX);
        }}
        onKeyDown={({ key }) => {
          const step = KEY_STEPS[key];
          if (step) resize(width + step);
        }}
      />
      {children}
    </aside>
  );
}
