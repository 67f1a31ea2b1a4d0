import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./shell/theme.css";
import "./shell/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { asAppError } from "./api/core";
import { logError } from "./api/log";
import { listenToKeyboard } from "./controls/keyboard";
import { App } from "./shell/App";
import { Failure, FailureBoundary } from "./shell/Failure";
import { preloadDeferred, readyToDraw } from "./shell/preload";
import { Recovery } from "./shell/Recovery";
import { useNavigation } from "./state/navigation";
import { syncWithCore, useWorkspace } from "./state/workspace";

/** Deferred code is loaded after this long, or at the first key or click. */
const FIRST_PAINT_MS = 1000;

// The webview's context menu is useful on text. Elsewhere it only offers a browser's Back and Reload.
addEventListener("contextmenu", (event) => {
  const inField = event.target instanceof Element && event.target.closest("input, [contenteditable]");
  if (!inField && !getSelection()?.toString()) event.preventDefault();
});

addEventListener("error", ({ error }) => logError(error));
addEventListener("unhandledrejection", ({ reason }) => logError(reason));

const root = createRoot(document.getElementById("root") ?? document.body, { onCaughtError: logError });

async function open() {
  const followed = syncWithCore();
  const ready = readyToDraw();
  await Promise.race([ready, followed.then(() => ready)]);
  const { loaded, chats } = useWorkspace.getState();
  const { chat } = useNavigation.getState();
  // A chat that was left open is about to take the focus.
  listenToKeyboard(chat !== null && (!loaded || chat in chats) ? "elsewhere" : "canvas", preloadDeferred);
  root.render(
    <StrictMode>
      <FailureBoundary>
        <App />
      </FailureBoundary>
    </StrictMode>,
  );
  setTimeout(preloadDeferred, FIRST_PAINT_MS);
  await followed;
}

open().catch((thrown: unknown) =>
  root.render(
    <Failure title="Lectern could not start" thrown={thrown}>
      {asAppError(thrown).code === "data-damaged" ? <Recovery /> : "Once that is mended, start Lectern again."}
    </Failure>,
  ),
);
