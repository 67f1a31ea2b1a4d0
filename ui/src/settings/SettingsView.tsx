import { GlobalRepos } from "./GlobalRepos";
import { ModelForm } from "./ModelForm";
import { TrustedHosts } from "./TrustedHosts";
import "./settings.css";

export function SettingsView() {
  return (
    <div className="settings">
      <div>
        <h1>Settings</h1>
        <ModelForm />
        <GlobalRepos />
        <TrustedHosts />
      </div>
    </div>
  );
}
