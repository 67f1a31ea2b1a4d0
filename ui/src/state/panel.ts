import { useNavigation } from "./navigation";

export const MIN_PANEL_WIDTH = 400;
/** The width that the chat panel always leaves to the sidebar and the view. */
export const RESERVED_WIDTH = 384;
const COLUMN_WIDTH = 340;

export function resizePanel(width: number) {
  useNavigation.setState({
    panelWidth: Math.round(Math.max(MIN_PANEL_WIDTH, Math.min(width, innerWidth - RESERVED_WIDTH))),
  });
}

/** Makes room for answers side by side. */
export function widenPanelFor(columns: number) {
  resizePanel(Math.max(useNavigation.getState().panelWidth, columns * COLUMN_WIDTH));
}
