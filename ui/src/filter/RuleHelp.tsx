import { Fragment } from "react";

const examples = [
  ["src/", "includes a folder"],
  ["*.py", "includes by pattern"],
  ["!tests/", "excludes"],
  ["# note", "is a comment"],
];

export function RuleHelp() {
  return (
    <div className="rule-help caption">
      <dl>
        {examples.map(([rule, meaning]) => (
          <Fragment key={rule}>
            <dt className="mono">{rule}</dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
      <p>
        The last matching rule decides. Clutter, such as dependencies, lock files and secrets, stays out unless a rule
        spells out its name.
      </p>
    </div>
  );
}
