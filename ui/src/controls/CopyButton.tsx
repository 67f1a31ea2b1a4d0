import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { copyText } from "../api/system";
import { Button } from "./Button";
import { orToast } from "./toasts";

const CONFIRMATION_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <Button
      small
      variant="quiet"
      icon={copied ? Check : Copy}
      aria-label={copied ? "Copied" : label}
      onClick={() => orToast(copyText(text).then(() => setCopied(true)))}
    >
      {copied ? "Copied" : "Copy"}
    </Button>
  );
}
