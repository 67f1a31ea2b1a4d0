import { Tooltip } from "radix-ui";
import { useEffect } from "react";
import { onNotificationClick } from "../api/system";
import { CanvasView } from "../canvas/CanvasView";
import { Loading } from "../controls/Placeholder";
import { Toaster } from "../controls/Toaster";
import { PassphraseDialog } from "../credentials/PassphraseDialog";
import { showCourse, useCoursesView } from "../state/courses";
import { useNavigation } from "../state/navigation";
import { useSidebar } from "../state/sidebar";
import { useWorkspace } from "../state/workspace";
import { AccessDialog, ChatPanel, CourseDialog, FilterDialog, SourceViewer } from "./deferred";
import { Overlays } from "./Overlays";
import { Sidebar } from "./Sidebar";
import { VIEWS } from "./views";
import "./App.css";

export function App() {
  const loaded = useWorkspace((state) => state.loaded);
  const narrow = useSidebar((state) => state.narrow);
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <div className="app" data-narrow={narrow}>
        <Sidebar />
        <main className="app-view">{loaded ? <CurrentView /> : <Loading>Opening your canvas…</Loading>}</main>
        <OpenChat />
      </div>
      {loaded && <Overlays />}
      <OpenFilter />
      <OpenCourseDialog />
      <OpenAccess />
      <PassphraseDialog />
      <Toaster />
    </Tooltip.Provider>
  );
}

function CurrentView() {
  const view = useNavigation((state) => state.view);
  const Page = VIEWS.find((each) => each.view === view)?.Page ?? CanvasView;
  return <Page />;
}

function OpenChat() {
  const id = useNavigation((state) => state.chat);
  const chat = useWorkspace((state) => (id === null ? undefined : state.chats[id]));
  return chat && <ChatPanel key={id} chat={chat} />;
}

function OpenFilter() {
  const id = useNavigation((state) => state.filtering);
  const repo = useWorkspace((state) => (id === null ? undefined : state.repos[id]));
  return repo && <FilterDialog key={id} repo={repo} onClose={() => useNavigation.setState({ filtering: null })} />;
}

function OpenAccess() {
  const id = useNavigation((state) => state.addingCredentialFor);
  const repo = useWorkspace((state) => (id === null ? undefined : state.repos[id]));
  return (
    repo && <AccessDialog key={id} repo={repo} onClose={() => useNavigation.setState({ addingCredentialFor: null })} />
  );
}

/** Mounted outside the views, since a course's dialogs and notifications can appear in any of them. */
function OpenCourseDialog() {
  const dialog = useCoursesView((state) => state.dialog);
  const source = useCoursesView((state) => state.source);
  useEffect(() => onNotificationClick(() => showCourse(null)), []);
  return (
    <>
      {dialog && <CourseDialog dialog={dialog} />}
      {source && <SourceViewer {...source} />}
    </>
  );
}
