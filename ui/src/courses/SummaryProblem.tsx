import { Callout } from "../controls/Callout";
import { useWorkspace } from "../state/workspace";

export function SummaryProblem() {
  const problem = useWorkspace(({ courses }) => (courses?.settings.model_summaries ? courses.summary_problem : null));
  if (!problem) return null;
  return (
    <Callout tone="warning" title="The model did not write every summary">
      <p>
        {problem.message} <span className="soft">{problem.hint}</span>
      </p>
      <p className="soft">Those documents show their own sentences.</p>
    </Callout>
  );
}
