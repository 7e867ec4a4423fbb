// Inside the core every path is absolute and has forward slashes. `C:\a` is `/c/a`, as in Claude Code's rules.

export type Platform = "linux" | "darwin" | "win32";

/** A path as the platform writes it, in the core's form. A relative path stays relative. */
export function fromNative(path: string, platform: Platform): string {
  if (platform !== "win32") return path;
  return path.replaceAll("\\", "/").replace(/^([A-Za-z]):(?=\/|$)/, (_, drive: string) => `/${drive.toLowerCase()}`);
}

export function toNative(path: string, platform: Platform): string {
  if (platform !== "win32") return path;
  return path.replace(/^\/([a-z])(?:\/|$)/, (_, drive: string) => `${drive.toUpperCase()}:/`).replaceAll("/", "\\");
}

const UNTIDY = /\/(?:\/|\.\.?(?:\/|$)|$)/;

/** `path` made absolute against `base`, without `.`, `..` or a trailing slash. Links are not followed. */
export function resolvePath(base: string, path: string): string {
  const joined = path.startsWith("/") ? path : `${base}/${path}`;
  if (!UNTIDY.test(joined)) return joined;
  const names: string[] = [];
  for (const name of joined.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

export function expandHome(path: string, home: string): string {
  return path === "~" || path.startsWith("~/") ? home + path.slice(1) : path;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function nameOf(path: string): string {
  // Most are bare names, and `lastIndexOf` is several times slower.
  return path.includes("/") ? path.slice(path.lastIndexOf("/") + 1) : path;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "/" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}

/** `path` from `folder` ("" for the folder itself), or undefined when it lies elsewhere. */
export function relativeTo(path: string, folder: string): string | undefined {
  return isWithin(path, folder) ? path.slice(folder === "/" ? 1 : folder.length + 1) : undefined;
}

/** The way from `folder` to `path`, with `..` where it lies elsewhere. */
export function wayTo(path: string, folder: string): string {
  const ancestors = ancestorsOf(folder);
  const up = ancestors.findIndex((ancestor) => isWithin(path, ancestor));
  return `${"../".repeat(up)}${relativeTo(path, ancestors[up]!)}`.replace(/\/$/, "") || ".";
}

/** `folder` and each of its parents, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const folders = [folder];
  for (let path = folder; path !== "/";) folders.push((path = parentOf(path)));
  return folders;
}
