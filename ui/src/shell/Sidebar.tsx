import { Workflow } from "lucide-react";
import logo from "../../../icons/icon.svg";
import { showView, useNavigation } from "../state/navigation";
import { VIEWS } from "./views";
import "./Sidebar.css";

export function Sidebar() {
  const current = useNavigation((state) => state.view);
  return (
    <nav className="sidebar" aria-label="Views">
      <header>
        <img src={logo} alt="" width={20} height={20} draggable={false} />
        <strong>Lectern</strong>
      </header>
      <div className="sidebar-canvases">
        <button
          type="button"
          className="sidebar-row"
          aria-current={current === "canvas" && "page"}
          onClick={() => showView("canvas")}
        >
          <Workflow />
          <span className="truncate">Canvas</span>
        </button>
      </div>
      <div className="sidebar-views">
        {VIEWS.map(({ view, name, icon: Icon, Badge }) => (
          <button
            key={view}
            type="button"
            className="sidebar-row"
            aria-current={view === current && "page"}
            onClick={() => showView(view)}
          >
            <Icon />
            <span className="truncate">{name}</span>
            {Badge && <Badge />}
          </button>
        ))}
      </div>
    </nav>
  );
}
