import { Tooltip } from "radix-ui";
import { CanvasView } from "../canvas/CanvasView";
import { ChatPanel } from "../chat/ChatPanel";
import { Loading } from "../controls/Placeholder";
import { Toaster } from "../controls/Toaster";
import { CourseDialogs } from "../courses/CourseDialogs";
import { AccessDialog } from "../credentials/AccessDialog";
import { PassphraseDialog } from "../credentials/PassphraseDialog";
import { FilterDialog } from "../filter/FilterDialog";
import { Overlays } from "../palette/Overlays";
import { useNavigation } from "../state/navigation";
import { useWorkspace } from "../state/workspace";
import { Sidebar } from "./Sidebar";
import { useShell } from "./state";
import { VIEWS } from "./views";
import "./App.css";

export function App() {
  const loaded = useWorkspace((state) => state.loaded);
  const narrow = useShell((state) => state.narrow);
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <div className="app" data-narrow={narrow}>
        <Sidebar />
        <main className="app-view">{loaded ? <CurrentView /> : <Loading>Opening your canvas…</Loading>}</main>
        <OpenChat />
      </div>
      {loaded && <Overlays />}
      <OpenFilter />
      <CourseDialogs />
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
  const id = useNavigation((state) => state.granting);
  const repo = useWorkspace((state) => (id === null ? undefined : state.repos[id]));
  return repo && <AccessDialog key={id} repo={repo} onClose={() => useNavigation.setState({ granting: null })} />;
}
