import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { eventually } from "./patience";
import { ProcessGroup } from "./process-group";

/** A headless X server, and with it a clipboard, that no other journey shares. */
export class Screen {
  private constructor(
    private readonly server: ProcessGroup,
    /** The value for `DISPLAY`. */
    readonly display: string,
    /** The file that always holds what the screen shows. */
    readonly picture: string,
  ) {}

  static async start(folder: string): Promise<Screen> {
    // Without `-noreset` the server starts over when its last client leaves, and turns away a window that reopens.
    const options = ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset"];
    const server = new ProcessGroup(["Xvfb", ...options, "-fbdir", folder]);
    await eventually("start Xvfb", () => {
      if (!server.stdout.endsWith("\n")) throw new Error(server.stderr);
    });
    return new Screen(server, `:${server.stdout.trim()}`, join(folder, "Xvfb_screen0"));
  }

  /** Rejects while the clipboard is empty. */
  async clipboard(): Promise<string> {
    const options = ["-display", this.display, "-selection", "clipboard", "-out"];
    return (await promisify(execFile)("xclip", options, { maxBuffer: Infinity })).stdout;
  }

  stop(): Promise<void> {
    return this.server.end();
  }
}
