import { readArgv } from "../catalogue/argv.ts";
import { isEverydayTool } from "../catalogue/everyday-tools.ts";
import { programNamed } from "../catalogue/programs.ts";
import { withoutBom } from "../model/bom.ts";
import { isJsonObject, parseJson, stringsOf, valueAt } from "../model/json.ts";
import { memoizeByObject } from "../model/lazy.ts";
import { ancestorsOf, nameOf, parentOf, relativeTo, resolvePath } from "../model/path.ts";
import { exists, type Reading, type World } from "../model/world.ts";
import { hasGlob, matchesGlob } from "../shell/glob.ts";
import { quoteForShell } from "../shell/quote.ts";
import { deeper, type Frame, once, subshell } from "./frame.ts";
import { runShellText } from "./interpret.ts";
import { runWords } from "./invoke.ts";
import { judgeIn } from "./judgement.ts";
import { matchesOnDisk } from "./places.ts";
import { textOf } from "./reading.ts";
import type { Step } from "./roles.ts";

function parseManifest(text: string | undefined): unknown {
  return text === undefined ? undefined : parseJson(withoutBom(text));
}

const parsed = memoizeByObject((reading: Reading) => parseManifest(reading.text));

export function manifestAt(world: World, path: string): unknown {
  return parsed(world.read(path));
}

function manifestIn(frame: Frame, folder: string, name: string = "package.json"): unknown {
  const path = resolvePath(folder, name);
  if (frame.run.written.has(path)) return parseManifest(frame.run.written.get(path));
  return frame.place ? undefined : manifestAt(frame.run.world, path);
}

/** A manifest's scripts. Composer's may be lists of commands. */
export function scriptsOf(manifest: unknown, key: string = "scripts"): Map<string, string> {
  const scripts = valueAt(manifest, [key]);
  const entries = isJsonObject(scripts) ? Object.entries(scripts) : [];
  return new Map(
    entries.map(([name, body]) => [name, stringsOf([valueAt(body, ["command"]) ?? body].flat()).join("\n")]),
  );
}

function workspacesOf(frame: Frame, root: string): string[] {
  const declared = valueAt(manifestIn(frame, root), ["workspaces"]);
  const listed = textOf(frame, resolvePath(root, "pnpm-workspace.yaml"))?.match(/(?<=^ *- *["']?)[\w.*/-]+/gm) ?? [];
  const globs = [...stringsOf(valueAt(declared, ["packages"]) ?? declared), ...listed];
  return (globs.length > 0 ? globs : ["packages/*", "apps/*"]).flatMap((glob) => {
    const manifest = resolvePath(root, `${glob.replace("**", "*")}/package.json`);
    return (hasGlob(manifest) ? matchesOnDisk(frame, manifest) : [manifest]).map(parentOf);
  });
}

/** The folders whose package.json the call's options choose. */
function chosenPackages({ frame, uses }: Step, moreFilters: readonly string[]): string[] {
  const nearest = ancestorsOf(frame.shell.cwd).find((folder) => manifestIn(frame, folder) !== undefined);
  const filters = uses.flatMap(([role, words]) =>
    role === "workspace" ? words : role === "all-workspaces" ? "*" : [],
  );
  filters.push(...moreFilters);
  if (filters.length === 0) return nearest ? [nearest] : [];
  const root = nearest ?? frame.shell.cwd;
  const globs = filters.map((filter) => filter.replace(/^\.\/|\^?\.\.\.\^?|[{}]|\/$/g, ""));
  return [...new Set([...workspacesOf(frame, root), ...globs.map((glob) => resolvePath(root, glob))])].filter(
    (folder) => {
      const [name = ""] = stringsOf([valueAt(manifestIn(frame, folder), ["name"])]);
      return globs.some((glob) =>
        [name, nameOf(name), relativeTo(folder, root) ?? ""].some((one) => matchesGlob(glob, one)),
      );
    },
  );
}

/** npm keeps the options before `--` for itself, so `npm run deploy --dry-run` really deploys. */
function withoutNpmOptions(words: readonly string[], rest: readonly string[]): { args: string[]; filters: string[] } {
  const passed = words.includes("--") ? words.slice(words.indexOf("--") + 1) : [];
  const own = readArgv(
    { options: { "-w --workspace": "workspace", "--workspaces -ws": "all-workspaces" } },
    rest.slice(0, Math.max(0, rest.length - passed.length)),
  );
  return {
    args: [...own.operands, ...passed],
    filters: own.options.flatMap(({ role, value }) => (role ? (value ?? "*") : [])),
  };
}

/** Runs a script of package.json with its pre and post steps. False when there is no such script. */
export function runPackageScript(step: Step, [wanted = "", ...rest]: readonly string[]): boolean {
  const { args, filters } =
    step.call.program === "npm" ? withoutNpmOptions(step.call.words, rest) : { args: rest, filters: [] };
  let found = false;
  for (const folder of chosenPackages(step, filters)) {
    const scripts = scriptsOf(manifestIn(step.frame, folder));
    const names = hasGlob(wanted) ? [...scripts.keys()].filter((name) => matchesGlob(wanted, name)) : [wanted];
    for (const name of names.filter((one) => scripts.has(one))) {
      found = true;
      for (const one of [`pre${name}`, name, `post${name}`])
        runScriptText(step.frame, folder, one, scripts.get(one), one === name ? args : []);
    }
  }
  return found;
}

/** Runs a script of composer.json or a task of deno.json. */
export function runManifestTask(
  frame: Frame,
  runner: "composer" | "deno",
  [name = "", ...args]: readonly string[],
): void {
  const { cwd } = frame.shell;
  const scripts = scriptsOf(manifestIn(frame, cwd, `${runner}.json`), runner === "deno" ? "tasks" : "scripts");
  const text = scripts
    .get(name)
    ?.replace(/^@(?!php |composer )/gm, "composer run-script ")
    .replace(/^@/gm, "");
  runScriptText(frame, cwd, name, text, args);
}

function runScriptText(
  frame: Frame,
  folder: string,
  name: string,
  text: string | undefined,
  args: readonly string[],
): void {
  if (!text) return;
  once(frame, `${folder} ${name}`, () => {
    const inner = subshell(deeper(frame, frame.by), { inFile: true });
    inner.shell.cwd = folder;
    runShellText(inner, [text, ...args.filter((arg) => arg !== "--").map(quoteForShell)].join(" "));
  });
}

/** `npx NAME` and its kin. A package that the project does not already use is a stranger's code. */
export function runPackage(frame: Frame, [spec = "", ...args]: readonly string[]): void {
  const name = spec.replace(/^(?:npm|jsr):/, "").replace(/(?<=.)(?:@|==|\[).*/, "");
  const { world } = frame.run;
  const isInstalled = (): boolean => exists(world, resolvePath(frame.shell.cwd, `node_modules/.bin/${name}`));
  if (!isEverydayTool(name) && !isInstalled()) judgeIn(frame, "run-package", { target: name });
  // `@scope/cli` usually provides the program `scope`.
  const scoped = /^@([^/]+)\/(.+)/.exec(name);
  const program = !scoped || programNamed(name) ? name : scoped[2] === "cli" ? scoped[1]! : scoped[2]!;
  runWords(frame, [program, ...args]);
}
