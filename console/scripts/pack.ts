import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import type { Plugin } from "vite";

function entry(name: string, bytes: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`${name}\n${bytes.length}\n`), bytes]);
}

/**
 * Writes all the built files into the one at `path`, which is linked into the program. Each has its
 * name and its size on a line, and then its bytes. Texts are also there as NAME.br and
 * NAME.gzip: browsers take Brotli only over TLS or from this machine.
 */
export function pack(path: string): Plugin {
  return {
    name: "pack",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const entries = Object.values(bundle).flatMap((file) => {
          const bytes = Buffer.from(file.type === "chunk" ? file.code : file.source);
          const plain = entry(file.fileName, bytes);
          if (!/\.(js|css|txt)$/.test(file.fileName)) return [plain];
          const brotli = entry(`${file.fileName}.br`, brotliCompressSync(bytes));
          return [plain, brotli, entry(`${file.fileName}.gzip`, gzipSync(bytes))];
        });
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(`${path}.partial`, Buffer.concat(entries));
        renameSync(`${path}.partial`, path);
      },
    },
  };
}
