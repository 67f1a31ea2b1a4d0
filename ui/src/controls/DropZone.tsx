import type { LucideIcon } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Point } from "../api/generated";
import { onFilesDragged } from "../api/system";
import { Placeholder } from "./Placeholder";
import { orToast } from "./toasts";
import "./DropZone.css";

interface Props {
  icon: LucideIcon;
  title: string;
  /** `pointer` is in window coordinates. */
  onDrop: (paths: string[], pointer: Point) => void;
  children: string;
}

/** Takes the files and folders that are dropped anywhere on the window, and shows a hint while they hover. */
export function DropZone({ icon, title, onDrop, children }: Props) {
  const [hovering, setHovering] = useState(false);
  const drop = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = onFilesDragged((drag) => {
      if (drag.type === "over") return;
      setHovering(drag.type === "enter" && drag.paths.length > 0);
      if (drag.type === "drop" && drag.paths.length > 0) drop(drag.paths, drag.position.toLogical(devicePixelRatio));
    });
    orToast(listening);
    return () => orToast(listening.then((stop) => stop()));
  }, []);

  if (!hovering) return null;
  return (
    <div className="drop-target">
      <Placeholder icon={icon} title={title}>
        {children}
      </Placeholder>
    </div>
  );
}
