import { call } from "../api/core";
import type { CourseOffer, Repo, RepoId } from "../api/generated";

/** The offers fetched before the first paint. Each is used until its node has fetched its own. */
export const prefetchedOffers = new Map<RepoId, CourseOffer | null>();

/** Lets a node be drawn with its offer, instead of growing a moment later. */
export function prefetchOffers(repos: Repo[]): Promise<unknown> {
  const pulled = repos.filter(({ node, pulled_at }) => node && pulled_at);
  return Promise.allSettled(
    pulled.map(async ({ id }) => prefetchedOffers.set(id, await call("course_offer", { repo: id }))),
  );
}
