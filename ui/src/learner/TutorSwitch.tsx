import { GraduationCap } from "lucide-react";
import { call } from "../api/core";
import type { NodeId } from "../api/generated";
import { Button } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { useWorkspace } from "../state/workspace";
import "./quiz.css";

export function TutorSwitch({ chat }: { chat: NodeId }) {
  const on = useWorkspace((state) => state.learning.tutored.includes(chat));
  return (
    <Button
      small
      variant="quiet"
      className="tutor-switch"
      role="switch"
      aria-checked={on}
      icon={GraduationCap}
      title="Hints before solutions, and quizzes that go into your knowledge graph"
      onClick={() => orToast(call("set_tutor", { chat, on: !on }))}
    >
      Tutor
      <span aria-hidden />
    </Button>
  );
}
