import { useNavigation } from "../state/navigation";
import { isUntouched, shownCanvas, useWorkspace } from "../state/workspace";
import { Canvas } from "./Canvas";
import { DropTarget } from "./DropTarget";
import { StartScreen } from "./StartScreen";

/** The open canvas or, until there has been anything on one, the first screen. */
export function CanvasView() {
  const canvas = useWorkspace(shownCanvas);
  const untouched = useWorkspace(isUntouched);
  const skippedStart = useNavigation((state) => state.skippedStart);
  return (
    <>
      {untouched && !skippedStart ? <StartScreen /> : canvas && <Canvas canvas={canvas} />}
      <DropTarget />
    </>
  );
}
