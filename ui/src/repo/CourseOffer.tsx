import { GraduationCap, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call } from "../api/core";
import type { Repo } from "../api/generated";
import { useReply } from "../api/useReply";
import { Button, IconButton } from "../controls/Button";
import { orToast } from "../controls/toasts";
import { openDialog } from "../state/courses";
import { useWorkspace } from "../state/workspace";
import { prefetchedOffers } from "./prefetchedOffers";
import "./CourseOffer.css";

/** Offers to track a pulled repository that looks like a course. If the check fails, nothing is shown. */
export function CourseOffer({ repo: { id: repo, pulled_at, commit } }: { repo: Repo }) {
  const tracked = useWorkspace((state) => state.courses?.courses.flatMap(({ repos }) => repos).length);
  const [declined, setDeclined] = useState(false);
  const { last } = useReply("course_offer", pulled_at ? { repo } : null, { revision: [commit, tracked] });
  useEffect(() => {
    if (last) prefetchedOffers.delete(repo);
  }, [last, repo]);
  const offer = last ? last.reply : prefetchedOffers.get(repo);
  if (!offer || !pulled_at || declined) return null;

  return (
    <div className="course-offer nodrag nokey" role="group" aria-label="Course offer">
      <GraduationCap />
      <span className="truncate" title={`It has ${offer.found}.`}>
        Looks like a course
      </span>
      <Button small onClick={() => openDialog({ kind: "track", repo, offer })}>
        Track…
      </Button>
      <IconButton
        small
        icon={X}
        label="Do not track it"
        onClick={() => orToast(call("decline_course_offer", { repo }).then(() => setDeclined(true)))}
      />
    </div>
  );
}
