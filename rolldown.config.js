import { defineConfig } from "rolldown";
import { pages } from "./scripts/build-pages.js";
import { codeCaches } from "./scripts/build-caches.js";
import { asciiPatterns, lazyIgnore, licences, plainExports, plainRequire } from "./scripts/build-plugins.js";

// jsonc-parser's UMD entry breaks when bundled.
const resolve = { mainFields: ["module", "main"] };
// Its formatter, which we do not use, fills tables as it loads.
const treeshake = { moduleSideEffects: (id) => (id.includes("jsonc-parser") ? false : undefined) };
// Node reads and stores ASCII faster than other UTF-8.
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } };

/** CommonJS for src/cli/load-bundle.ts, which has `require` but no `import()`. */
function commonJs(input, output, plugins = []) {
  const names = { entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" };
  return {
    input,
    checks: { bundlerTimings: false },
    platform: "node",
    resolve,
    treeshake,
    plugins: [plainRequire(), plainExports(), ...plugins],
    output: { format: "cjs", minify, strict: true, topLevelVar: true, dynamicImportInCjs: false, ...names, ...output },
  };
}

/** What that loader runs is one function expression, which saves it copying the source to wrap it. */
function loaded(input, dir, plugins, output = {}) {
  const wrapper = { postBanner: "(function(exports,require,module,__filename,__dirname){", postFooter: "})" };
  return commonJs(input, { dir, ...wrapper, ...output }, [...plugins, asciiPatterns(), licences("LICENSES.txt")]);
}

// Every file costs two reads and a start of V8's deserialiser, so what is loaded together stays together.
// Each group takes its modules with all that they import, unless an earlier one has it.
const SHARED_CHUNKS = [
  {
    name: "frame",
    test: /src.cli.(?:arguments|command-table|locale|node-world|output)\.ts$|terminal-text|printable|package.json/,
  },
  {
    name: "engines",
    test: /src.(?:core.(?:simulate.decide|guard.(?:judge|installed)|settings.(?:config-)?load)|cli.launch-options)\.ts$/,
  },
  {
    name: "audit",
    test: /src.(?:core.(?:audit.audit|report.audit-(?:report|text))|cli.(?:client-version|short-run|project-folder))\.ts$/,
  },
  { name: "fleet", test: /src.(?:cli.fleet.run|core.report.fleet-text)\.ts$/ },
];

// These are built in order. The first cleans `dist`, and the last runs what the others made.
export default defineConfig([
  {
    input: "src/index.ts",
    platform: "node",
    resolve,
    treeshake,
    plugins: [licences("LICENSES.txt"), pages({ resolve, treeshake, minify })],
    output: { dir: "dist", cleanDir: true, format: "esm" },
  },
  // A lazy chunk for each command, so that a run loads only what it uses.
  loaded({ cli: "src/cli/dispatch.ts" }, "dist/chunks", [], { codeSplitting: { groups: SHARED_CHUNKS } }),
  // `guard install` copies these two folders whole.
  loaded({ core: "src/cli/hook/core.ts" }, "dist/guard", [lazyIgnore()]),
  commonJs({ hook: "src/cli/hook/installed-main.ts" }, { dir: "dist/guard" }),
  {
    input: "src/mod/register.ts",
    platform: "neutral",
    resolve,
    // Claude Code reads a mod's entry to learn what it uses, so that file stays small and readable.
    external: ["./installation.js"],
    plugins: [licences("LICENSES.txt")],
    output: { dir: "dist/mod", format: "esm" },
  },
  commonJs({ sekisho: "src/cli/main.ts" }, { dir: "dist" }, [codeCaches()]),
]);
