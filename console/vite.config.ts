import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

import { pack } from "./scripts/pack.ts";

export default defineConfig({
  base: "./",
  resolve: { tsconfigPaths: true },
  // The server puts a new nonce in its place for each page that it serves.
  html: { cspNonce: "TARN_NONCE" },
  build: {
    write: false,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    license: { fileName: "assets/licenses.txt" },
  },
  plugins: [react(), pack(process.env.TARN_CONSOLE_PACK ?? "../build/console/console.pack")],
});
