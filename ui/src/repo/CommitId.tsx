const SHOWN = 7;

export function CommitId({ id }: { id: string }) {
  return <code title={id}>{id.slice(0, SHOWN)}</code>;
}
