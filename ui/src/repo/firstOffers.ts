import { call } from "../api/core";
import type { CourseOffer, Repo, RepoId } from "../api/generated";

/** The core's word as the window opened, which stands until a node has asked for itself. */
export const firstOffers = new Map<RepoId, CourseOffer | null>();

/** Lets a node be drawn with its offer, in place of growing by it a moment later. */
export function fetchFirstOffers(repos: Repo[]): Promise<unknown> {
  const pulled = repos.filter(({ node, pulled_at }) => node && pulled_at);
  return Promise.allSettled(
    pulled.map(async ({ id }) => firstOffers.set(id, await call("course_offer", { repo: id }))),
  );
}
