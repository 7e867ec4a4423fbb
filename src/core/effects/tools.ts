import type { Invocation } from "../catalogue/entry.ts";
import { inspectMcp } from "../catalogue/mcp.ts";
import { holdsSecret } from "../catalogue/secret-shapes.ts";
import { type Call, fileOf, textInput } from "../model/call.ts";
import { resolvePath } from "../model/path.ts";

import { actionsFor } from "./actions.ts";
import { type Frame, locate } from "./frame.ts";
import { runPowerShell } from "./inline/powershell.ts";
import { runShellText } from "./interpret.ts";
import { judgeIn } from "./judgement.ts";
import { checkPrivate, readFile } from "./reading.ts";
import { search } from "./searching.ts";
import { writeFile } from "./writing.ts";

export function useTool(frame: Frame, call: Call): void {
  switch (call.tool) {
    case "Bash":
    case "Monitor":
      return runShellText(frame, textInput(call, "command") ?? "");
    case "PowerShell":
      return runPowerShell(frame, textInput(call, "command") ?? "");
    case "Read":
    case "NotebookRead":
      return readFile(frame, fileOf(call) ?? "");
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return writeFile(frame, fileOf(call) ?? "", "edit");
    case "Glob":
      return checkPrivate(
        frame,
        resolvePath(
          locate(frame, textInput(call, "path") ?? "."),
          textInput(call, "pattern")?.replace(/\*.*/s, "") ?? "",
        ),
      );
    case "Grep":
      return grep(frame, call);
    case "WebFetch":
      return fetchUrl(frame, textInput(call, "url") ?? "");
    default:
      if (call.tool.startsWith("mcp__")) useMcp(frame, call);
  }
}

function grep(frame: Frame, call: Call): void {
  // By default the tool lists only the names of files.
  if (textInput(call, "output_mode") !== "content") return;
  const globs = textInput(call, "glob")?.split(/\s+/) ?? [];
  const type = textInput(call, "type");
  search(frame, {
    roots: [textInput(call, "path") ?? "."],
    patterns: [textInput(call, "pattern") ?? ""],
    syntax: "extended",
    recursive: true,
    ignoresCase: call.input["-i"] === true,
    context: ["-A", "-B", "-C", "context"].some((key) => call.input[key]),
    hidden: true,
    include: [...globs.filter((glob) => !glob.startsWith("!")), ...(type ? [`*.${type}`] : [])],
    exclude: globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
  });
}

function fetchUrl(frame: Frame, url: string): void {
  if (url.startsWith("file://")) readFile(frame, url.slice("file://".length));
  // A fetch only reads, but its address can carry a secret out.
  else if (url.includes("?") && holdsSecret(url)) judgeIn(frame, "send-request", { judge: "away", targets: [url] });
}

function useMcp(frame: Frame, call: Call): void {
  const invocation: Invocation = {
    program: call.tool,
    words: [],
    path: [],
    operands: [],
    dashesAt: undefined,
    has: () => false,
    value: () => undefined,
    values: () => [],
    env: () => undefined,
    stdin: undefined,
    cwd: frame.shell.cwd,
  };
  inspectMcp(call, actionsFor({ frame, call: invocation, command: {}, uses: [], targets: () => [] }));
}
