import type { Repo } from "../api/generated";
import { useSavedText } from "../controls/useSavedText";
import { editRepo } from "./actions";

export function useRepoFields(repo: Repo) {
  return {
    alias: useSavedText(repo.alias, (value) => editRepo(repo.id, { field: "alias", value })),
    url: useSavedText(repo.url, (value) => editRepo(repo.id, { field: "url", value })),
  };
}
