import { Handle, Position, type NodeProps } from "@xyflow/react";
import { Folder, FolderGit2 } from "lucide-react";
import { memo } from "react";
import type { NodeId, Repo } from "../api/generated";
import { FieldError } from "../controls/Callout";
import { AliasInput } from "../repo/AliasInput";
import { AutoPull } from "../repo/AutoPull";
import { CourseOffer } from "../repo/CourseOffer";
import { IndexProgress } from "../repo/IndexProgress";
import { PullButtons } from "../repo/PullButtons";
import { RepoSource } from "../repo/RepoSource";
import { RepoStatus } from "../repo/RepoStatus";
import { AlwaysResend, ModeChoice } from "../repo/Sending";
import { SharedNote } from "../repo/SharedNote";
import { StateBadge } from "../repo/StateBadge";
import { useRepoFields } from "../repo/useRepoFields";
import { useWorkspace } from "../state/workspace";
import type { RepoFlowNode } from "./flowNodes";
import { REPO_SIZE } from "./geometry";
import { NodeMenu } from "./NodeMenu";
import "./nodes.css";

export function RepoNode({ id, data }: NodeProps<RepoFlowNode>) {
  const repo = useWorkspace((state) => state.repos[data.repo]);
  return repo && <RepoCard node={id} repo={repo} />;
}

// Memoised, because React Flow redraws a node at each step of a drag.
const RepoCard = memo(function RepoCard({ node, repo }: { node: NodeId; repo: Repo }) {
  const { alias, url } = useRepoFields(repo);
  return (
    <div className="node repo-node" data-state={repo.state} style={{ width: REPO_SIZE.width }}>
      <header>
        {repo.local ? <Folder /> : <FolderGit2 />}
        <AliasInput alias={alias} />
        <StateBadge state={repo.state} />
        <NodeMenu node={node} />
      </header>
      <div className="node-section nokey">
        <FieldError id={alias.errorId} error={alias.error} />
        <div className="nodrag">
          <RepoSource repo={repo} url={url} />
        </div>
        <RepoStatus repo={repo} />
        <SharedNote repo={repo} />
        <div className="nodrag">
          <PullButtons repo={repo} url={url} />
        </div>
      </div>
      <div className="node-section nodrag nokey">
        <ModeChoice repo={repo} />
        <AlwaysResend repo={repo} />
        <AutoPull repo={repo} />
      </div>
      <CourseOffer repo={repo} />
      {/* Last, so that its coming and going moves no button. */}
      {repo.indexing && (
        <div className="node-section">
          <IndexProgress indexing={repo.indexing} />
        </div>
      )}
      <Handle
        role="img"
        type="source"
        position={Position.Right}
        aria-label="Drag to a chat"
        title="Drag to a chat to attach"
      />
    </div>
  );
});
