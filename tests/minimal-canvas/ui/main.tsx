import { ReactFlow } from "@xyflow/react";
import "@xyflow/react/style.css";
import { createRoot } from "react-dom/client";

const nodes = Array.from({ length: 20 }, (_, index) => ({
  id: String(index),
  position: { x: (index % 5) * 240, y: Math.floor(index / 5) * 160 },
  data: { label: `Node ${index + 1}` },
}));

createRoot(document.getElementById("root") ?? document.body).render(<ReactFlow defaultNodes={nodes} fitView />);
