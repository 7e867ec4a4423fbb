import type { JsonObject } from "../model/json.ts";
import { parentOf, resolvePath } from "../model/path.ts";
import { exists, locatePath, userConfigFolder, type World } from "../model/world.ts";
import type { Policy, Scope, Setting, SettingsFile } from "../settings/policy.ts";
import { AFTER_SAVE_EVENTS } from "./installation.ts";
import { copyEntryOf, type Registration, registrationsIn } from "./registration.ts";

export type InstallScope = "user" | "project";

export type GuardProblem =
  | "missing-copy"
  /** Claude Code ignores the whole settings file that holds the hook. */
  | "settings-dropped"
  | "hooks-disabled"
  | "managed-only"
  /** A matcher, an `if` or `async` keeps the hook from stopping some calls. */
  | "partial"
  | "untrusted";

export interface InstalledGuard {
  readonly scope: Scope;
  readonly kind: "hook" | "mod";
  /** The settings file that holds the hook, or the mod's code. */
  readonly file: string;
  /** Where its copy lies; undefined for a `sekisho hook` written by hand. */
  readonly folder: string | undefined;
  /** The hook as written; undefined for a mod. */
  readonly handler: JsonObject | undefined;
  /** Undefined when nothing in the files keeps it from working. */
  readonly problem: GuardProblem | undefined;
  /** The setting that causes the problem, where one does. */
  readonly cause: Setting | undefined;
}

export function isWorking(guard: InstalledGuard | undefined): boolean {
  return guard !== undefined && guard.problem === undefined;
}

/** The files without which an installed copy cannot start. */
export const COPY_FILES = ["hook.cjs", "core.cjs", "install.json"] as const;
export const MOD_FILES = [
  "hooks/register.js",
  "hooks/installation.js",
  "hooks/hooks.json",
  ".claude-plugin/plugin.json",
] as const;

/** The folder of a scope's settings. */
export function scopeFolder(world: World, scope: InstallScope): string {
  return scope === "user" ? userConfigFolder(world) : resolvePath(world.cwd, ".claude");
}

export function copyFolder(world: World, scope: InstallScope): string {
  return `${scopeFolder(world, scope)}/sekisho/guard`;
}

export function modFolder(world: World, scope: InstallScope): string {
  return `${scopeFolder(world, scope)}/skills/sekisho-guard`;
}

/** The guard that covers this project, a working one if there is one. It looks at files only and runs nothing. */
export function installedGuard(policy: Policy, world: World): InstalledGuard | undefined {
  const guards = installedGuards(policy, world);
  return guards.find(isWorking) ?? guards[0];
}

export function installedGuards(policy: Policy, world: World): InstalledGuard[] {
  const hooks = policy.files.flatMap((file) =>
    registrationsIn(file.value)
      .filter(({ event }) => event === "PreToolUse")
      .map((registration) => asHook(registration, file, policy, world)),
  );
  const mods = (["project", "user"] as const)
    .filter((scope) => scope === "user" || scopeFolder(world, scope) !== scopeFolder(world, "user"))
    .flatMap((scope) => asMod(scope, policy, world) ?? []);
  return [...hooks, ...mods];
}

/** Whether a guard is started after calls too, which the checks after a save need. */
export function checksSaves(policy: Policy): boolean {
  const events = policy.files
    .filter(({ status, scope }) => status === "loaded" && !obstacleTo(scope, policy))
    .flatMap(({ value }) => registrationsIn(value).map(({ event }) => event));
  return AFTER_SAVE_EVENTS.every((event) => events.includes(event));
}

function asHook({ group, handler }: Registration, file: SettingsFile, policy: Policy, world: World): InstalledGuard {
  const written = copyEntryOf(handler)?.replace("${CLAUDE_PROJECT_DIR}", ".");
  const entry = written === undefined ? undefined : locatePath(world, written);
  const names = COPY_FILES.filter((name) => file.scope !== "managed" || name !== "install.json");
  const needed = entry === undefined ? [] : [entry, ...names.map((name) => `${parentOf(entry)}/${name}`)];
  const matchesAll = [undefined, "", "*", ".*"].some((matcher) => matcher === group["matcher"]);
  const guard = {
    scope: file.scope,
    kind: "hook",
    file: file.path,
    folder: entry && parentOf(entry),
    handler,
    cause: undefined,
  } as const;
  if (file.status !== "loaded") return { ...guard, problem: "settings-dropped" };
  const switchedOff = obstacleTo(file.scope, policy);
  if (switchedOff) return { ...guard, ...switchedOff };
  const cannotRun = entry?.endsWith(".sh") === true && !world.stat(entry).executable;
  if (cannotRun || needed.some((path) => !exists(world, path))) return { ...guard, problem: "missing-copy" };
  return { ...guard, problem: matchesAll && !handler["if"] && !handler["async"] ? undefined : "partial" };
}

function asMod(scope: InstallScope, policy: Policy, world: World): InstalledGuard | undefined {
  const files = MOD_FILES.map((name) => `${modFolder(world, scope)}/${name}`);
  const present = files.filter((path) => exists(world, path));
  const watched = policy.files.some(
    (file) => file.scope === scope && registrationsIn(file.value).some(({ event }) => event === "UserPromptSubmit"),
  );
  if (present.length === 0 && !watched) return undefined;
  const guard = {
    scope,
    kind: "mod",
    file: files[0]!,
    folder: modFolder(world, scope),
    handler: undefined,
    cause: undefined,
  } as const;
  const onlyManaged = managedLock(
    policy,
    "pluginConfigs",
    "cc-plugin-sec-default@builtin",
    "options",
    "allowManagedModsOnly",
  );
  const switchedOff = obstacleTo(scope, policy) ?? onlyManaged;
  if (switchedOff) return { ...guard, ...switchedOff };
  if (present.length < files.length) return { ...guard, problem: "missing-copy" };
  return { ...guard, problem: scope === "project" && !policy.trusted ? "untrusted" : undefined };
}

type Obstacle = Pick<InstalledGuard, "problem" | "cause">;

/** A setting that turns off this scope's hooks and mods. Only managed settings can turn off a managed hook. */
function obstacleTo(scope: Scope, policy: Policy): Obstacle | undefined {
  const cause = policy.setting("disableAllHooks");
  if (cause?.value === true && (scope !== "managed" || cause.file.scope === "managed")) {
    return { problem: "hooks-disabled", cause };
  }
  return scope === "managed" ? undefined : managedLock(policy, "allowManagedHooksOnly");
}

function managedLock(policy: Policy, ...path: string[]): Obstacle | undefined {
  const cause = policy.setting(...path);
  return cause?.value === true && cause.file.scope === "managed" ? { problem: "managed-only", cause } : undefined;
}
