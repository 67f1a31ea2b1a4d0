import type { ReactNode } from "react";
import { useNavigation } from "../state/navigation";
import { MIN_PANEL_WIDTH, RESERVED_WIDTH, resizePanel } from "../state/panel";

const KEY_STEPS: Record<string, number> = { ArrowLeft: 32, ArrowRight: -32 };

export function ResizablePanel({ label, children }: { label: string; children: ReactNode }) {
  const width = useNavigation((state) => state.panelWidth);
  return (
    <aside
      className="chat-panel"
      aria-label={label}
      style={{ width: `clamp(${MIN_PANEL_WIDTH}px, ${width}px, 100vw - ${RESERVED_WIDTH}px)` }}
    >
      <div
        className="chat-resizer"
        role="separator"
        aria-label="Width of the chat"
        aria-orientation="vertical"
        aria-valuenow={width}
        aria-valuemin={MIN_PANEL_WIDTH}
        aria-valuemax={Math.max(width, innerWidth - RESERVED_WIDTH)}
        tabIndex={0}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) resizePanel(innerWidth - event.clientX);
        }}
        onKeyDown={({ key }) => {
          const step = KEY_STEPS[key];
          if (step) resizePanel(width + step);
        }}
      />
      {children}
    </aside>
  );
}
