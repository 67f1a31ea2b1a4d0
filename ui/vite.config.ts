import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    // The bundle is read from inside the app, so its size on a network is of no interest.
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
});
