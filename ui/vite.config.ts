import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  cacheDir: "../node_modules/.vite",
  build: {
    // The bundle is read from inside the app, so its size on a network is of no interest.
    chunkSizeWarningLimit: 1500,
    // One style sheet: each that came later would have the whole canvas styled again.
    cssCodeSplit: false,
    // A font is fetched only once it is used.
    assetsInlineLimit: (file) => (/\.(woff2?|ttf)$/.test(file) ? false : undefined),
    reportCompressedSize: false,
    rolldownOptions: {
      onwarn(warning, warn) {
        // Some dependencies carry directives for React's server and compiler, neither of which is used here.
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning);
      },
    },
  },
});
