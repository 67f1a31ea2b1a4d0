import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import logo from "../../../icons/icon.svg";
import { CommandButton } from "../controls/Button";
import { formatKeys } from "../controls/keys";
import { showView, useNavigation } from "../state/navigation";
import { useSidebar } from "../state/sidebar";
import { useWorkspace } from "../state/workspace";
import { CanvasRow } from "./CanvasRow";
import { SHELL } from "./commands";
import { VIEWS } from "./views";
import "./Sidebar.css";

export function Sidebar() {
  const shown = useNavigation((state) => state.view);
  const canvases = useWorkspace((state) => state.canvases);
  const open = useWorkspace((state) => state.canvas);
  const narrow = useSidebar((state) => state.narrow);
  return (
    <nav className="sidebar" aria-label="Views">
      <header>
        <img src={logo} alt="" width={20} height={20} draggable={false} />
        <strong>Lectern</strong>
        <CommandButton command={SHELL.sidebar} />
      </header>
      <div className="sidebar-group">
        <Row icon={SHELL.search.icon} name="Search chats" onClick={SHELL.search.run} />
        <Row icon={SHELL.palette.icon} name="Commands" onClick={SHELL.palette.run}>
          <kbd aria-hidden>{formatKeys("Mod+P")}</kbd>
        </Row>
      </div>
      <div className="sidebar-heading">
        <h2 id="canvases-heading">Canvases</h2>
        {!narrow && <CommandButton command={SHELL.import} />}
        <CommandButton command={SHELL.newCanvas} />
      </div>
      <ul className="sidebar-group sidebar-canvases" aria-labelledby="canvases-heading">
        {canvases.map((canvas) => (
          <CanvasRow key={canvas.id} canvas={canvas} current={shown === "canvas" && canvas.id === open} />
        ))}
      </ul>
      <div className="sidebar-group sidebar-views">
        {VIEWS.map(({ view, name, icon, Badge }) => (
          <Row
            key={view}
            icon={icon}
            name={name}
            aria-current={view === shown && "page"}
            onClick={() => showView(view)}
          >
            {Badge && <Badge />}
          </Row>
        ))}
      </div>
    </nav>
  );
}

function Row({ icon: Icon, name, children, ...rest }: { icon: LucideIcon; name: string } & ComponentProps<"button">) {
  const narrow = useSidebar((state) => state.narrow);
  return (
    <button type="button" className="sidebar-row" title={narrow ? name : undefined} {...rest}>
      <Icon />
      <span className="truncate">{name}</span>
      {children}
    </button>
  );
}
