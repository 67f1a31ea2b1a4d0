import { Ellipsis, Workflow } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call } from "../api/core";
import type { Canvas, Point } from "../api/generated";
import { renameCanvas, switchToCanvas } from "../canvas/canvases";
import { canvasCommands } from "../canvas/commands";
import { allNodes, mountedCanvas } from "../canvas/mounted";
import { IconButton } from "../controls/Button";
import { FieldError } from "../controls/Callout";
import { SavedInput } from "../controls/Fields";
import { Menu, MenuCommand, PointMenu } from "../controls/Menu";
import { orToast } from "../controls/toasts";
import { useSavedText } from "../controls/useSavedText";
import { useSidebar } from "../state/sidebar";

export function CanvasRow({ canvas, current }: { canvas: Canvas; current: boolean }) {
  const renaming = useSidebar((state) => state.renaming === canvas.id);
  const [menuAt, setMenuAt] = useState<Point | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  const items = canvasCommands(canvas).map((command) => <MenuCommand key={command.name} {...command} />);

  useEffect(() => {
    if (current) button.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  function endRenaming() {
    useSidebar.setState((state) => (state.renaming === canvas.id ? { renaming: null } : state));
    // After naming a new canvas, the student most likely pastes on it.
    const next = () => (current && allNodes().length === 0 ? mountedCanvas()?.pane : button.current);
    requestAnimationFrame(() => document.activeElement === document.body && next()?.focus());
  }

  if (renaming) return <NameField canvas={canvas} onEnd={endRenaming} />;
  return (
    <li className="canvas-row">
      <button
        ref={button}
        type="button"
        className="sidebar-row"
        title={canvas.name}
        data-initials={Array.from(canvas.name).slice(0, 2).join("")}
        aria-current={current && "page"}
        onClick={() => orToast(switchToCanvas(canvas.id))}
        onDoubleClick={() => renameCanvas(canvas.id)}
        onKeyDown={({ key }) => key === "F2" && renameCanvas(canvas.id)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuAt({ x: event.clientX, y: event.clientY });
        }}
      >
        <Workflow />
        <span className="truncate">{canvas.name}</span>
      </button>
      <Menu trigger={<IconButton small icon={Ellipsis} label={`Actions for ${canvas.name}`} />}>{items}</Menu>
      {menuAt && (
        <PointMenu point={menuAt} label={`Actions for ${canvas.name}`} onClose={() => setMenuAt(null)}>
          {items}
        </PointMenu>
      )}
    </li>
  );
}

function NameField({ canvas, onEnd }: { canvas: Canvas; onEnd: () => void }) {
  const name = useSavedText(canvas.name, (text) => call("rename_canvas", { canvas: canvas.id, name: text }));
  return (
    <li className="canvas-name" onKeyDown={({ key }) => key === "Escape" && onEnd()}>
      <SavedInput
        autoFocus
        field={name}
        label="Name of the canvas"
        onFocus={(event) => event.target.select()}
        onEnter={onEnd}
        onBlur={() => void name.save().then((saved) => saved && onEnd())}
      />
      <FieldError id={name.errorId} error={name.error} />
    </li>
  );
}
