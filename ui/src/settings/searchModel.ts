import { create } from "zustand";
import { asAppError, call } from "../api/core";
import type { AppError, SearchModel } from "../api/generated";
import { toast } from "../controls/toasts";
import { showSettings, useNavigation } from "../state/navigation";

/** The error of the last change of search model. It is global because a download goes on after Settings closes. */
export const useModelFailure = create<{ error: AppError | null }>(() => ({ error: null }));

export function clearModelFailure() {
  useModelFailure.setState({ error: null });
}

export async function installModel(model: SearchModel) {
  const isAway = () => useNavigation.getState().view !== "settings";
  clearModelFailure();
  try {
    await call("install_search_model", { model });
    if (isAway()) toast({ tone: "success", title: "The search model is ready" });
  } catch (thrown) {
    const error = asAppError(thrown);
    if (error.code === "cancelled") return;
    useModelFailure.setState({ error });
    const action = { label: "Open Settings", run: () => showSettings("Search") };
    if (isAway()) toast({ tone: "danger", title: error.message, action });
  }
}
