import { useWorkspace } from "../state/workspace";

export function UnreadCount() {
  const count = useWorkspace((state) => state.courses?.inbox.filter(({ read }) => !read).length ?? 0);
  return <Count count={count} of="unread" />;
}

export function DueCount() {
  return <Count count={useWorkspace((state) => state.learning.due)} of="due for review" />;
}

function Count({ count, of }: { count: number; of: string }) {
  if (count === 0) return null;
  return (
    <span className="sidebar-count" role="img" aria-label={`${count} ${of}`}>
      {count > 99 ? "99+" : count}
    </span>
  );
}
