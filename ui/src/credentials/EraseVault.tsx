import { call } from "../api/core";
import { Confirm } from "../controls/Dialog";
import { warnIfCopyRemains } from "../controls/erasedToast";

export function EraseVault({ onErased, onClose }: { onErased?: () => void; onClose: () => void }) {
  return (
    <Confirm
      title="Erase all keys and tokens?"
      confirm="Erase"
      cancel="Keep them"
      onConfirm={() => call("reset_vault", {}).then(warnIfCopyRemains).then(onErased)}
      onClose={onClose}
    >
      Secrets that cannot be unlocked cannot be recovered, but you can erase them and add them again. Your repositories
      and chats stay as they are.
    </Confirm>
  );
}
