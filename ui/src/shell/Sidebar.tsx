import { Settings, Workflow, type LucideIcon } from "lucide-react";
import logo from "../../../icons/icon.svg";
import { showView, useNavigation, type View } from "../state/navigation";

const views: { view: View; name: string; icon: LucideIcon }[] = [
  { view: "canvas", name: "Canvas", icon: Workflow },
  { view: "settings", name: "Settings", icon: Settings },
];

export function Sidebar() {
  const current = useNavigation((state) => state.view);
  return (
    <nav className="sidebar" aria-label="Views">
      <img src={logo} alt="Lectern" width={26} height={26} draggable={false} />
      {views.map(({ view, name, icon: Icon }) => (
        <button key={view} type="button" aria-current={view === current && "page"} onClick={() => showView(view)}>
          <Icon />
          {name}
        </button>
      ))}
    </nav>
  );
}
