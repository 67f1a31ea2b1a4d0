import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from "lucide-react";
import { Toast } from "radix-ui";
import { Button } from "./Button";
import { dismissToast, useToasts } from "./toasts";
import "./Toaster.css";

const icons = { neutral: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Toaster() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <Toast.Provider swipeDirection="down">
      {toasts.map(({ id, tone, title, detail, action }) => {
        const Icon = icons[tone];
        return (
          <Toast.Root
            key={id}
            className="floating toast"
            data-tone={tone}
            duration={tone === "success" ? 4000 : 10_000}
            onOpenChange={() => dismissToast(id)}
          >
            <Icon />
            <div className="toast-text">
              <Toast.Title>{title}</Toast.Title>
              {detail && <Toast.Description className="soft">{detail}</Toast.Description>}
            </div>
            {action && (
              <Toast.Action asChild altText={`${action.label}: press F8 to reach it`} onClick={action.run}>
                <Button small>{action.label}</Button>
              </Toast.Action>
            )}
            <Toast.Close asChild>
              <Button small variant="quiet" className="icon-button" icon={X} aria-label="Dismiss" />
            </Toast.Close>
          </Toast.Root>
        );
      })}
      <Toast.Viewport className="toaster" />
    </Toast.Provider>
  );
}
