// Bundles and minifies the TypeScript into dist/, with source maps.

import { build } from "rolldown";

await build({
  input: {
    index: "src/index.ts",
    builder: "src/worker/builder.ts",
    "three/index": "src/three/index.ts",
    "react/index": "src/react/index.ts",
    "files/index": "src/files/index.ts",
    "files/reader": "src/files/reader.ts",
  },
  preserveEntrySignatures: "allow-extension",
  external: /^(three|react|@react-three)($|\/)/,
  output: {
    dir: "dist",
    minify: true,
    sourcemap: true,
    chunkFileNames: "[name].js",
    codeSplitting: {
      // One file compresses better than several. A worker must not import what starts it, or bundlers go in circles.
      groups: [{ name: "library", test: /src[\\/](?!three|react|files|index|worker[\\/]build)/ }],
    },
  },
});
