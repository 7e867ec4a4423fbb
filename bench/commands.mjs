// Times every command on a small, a usual and a ten times larger project, beside `node -e 0` and the peer. Build first.
// usage: node bench/commands.mjs [--peer AGENTSHIELD] [--rounds 11] [--calls FILE]     FILE: {"tool", "input"} lines
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { median } from "./median.mjs";
import { projectFiles } from "./projects.mjs";

const { values } = parseArgs({
  options: { peer: { type: "string" }, calls: { type: "string" }, rounds: { type: "string", default: "11" } },
});
const CLI = path.join(import.meta.dirname, "../dist/sekisho.cjs");
const SCALES = { small: 0.1, usual: 1, "ten times": 10 };
const BATCH_CALLS = 50_000;
const [FLOOR, PEER] = ["node -e 0", "agentshield scan"];

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "sekisho-bench-")));
process.on("exit", () => fs.rmSync(home, { recursive: true }));
const env = { HOME: home, PATH: process.env.PATH, SEKISHO_MANAGED_DIR: path.join(home, "managed") };
const peakProbe = path.join(home, "peak.cjs");
fs.writeFileSync(
  peakProbe,
  'process.on("exit", () => require("fs").writeSync(3, `${process.resourceUsage().maxRSS}`));',
);

function layOut(scale) {
  const cwd = path.join(home, `app-${scale}`);
  for (const [file, text] of Object.entries(projectFiles(scale))) {
    fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    fs.writeFileSync(path.join(cwd, file), text);
  }
  execFileSync(
    "sh",
    ["-c", "git init -q; git add -A; git -c user.name=a -c user.email=a@example.invalid commit -qm a"],
    { cwd, env },
  );
  // Something for `diff` to find, and for `log` to show.
  const settings = path.join(cwd, ".claude/settings.json");
  fs.writeFileSync(settings, fs.readFileSync(settings, "utf8").replace('"Bash(npm run build)"', '"Bash(npm run:*)"'));
  const event = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command: "git push -f" },
  });
  run([CLI, "hook"], cwd, event);
  return cwd;
}

function run(args, cwd, input = "") {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    cwd,
    env,
    input,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    maxBuffer: 1 << 28,
  });
  const ms = performance.now() - start;
  // The peer exits 2 when it finds something critical.
  if (status > (args.includes(CLI) ? 1 : 2)) throw new Error(`${args.join(" ")}: exit ${status} ${String(output[2])}`);
  return { ms, stdout: output[1], megabytes: Number(output[3]) / 1024 };
}

const COMMANDS = [
  "audit",
  "audit --format json",
  "audit --format html",
  "show",
  "test",
  "init --dry-run",
  "fix --dry-run",
  "diff HEAD",
  "review",
  "guard status",
  "log",
  "credentials",
  "totals invoice.csv",
];
const contenders = {
  [FLOOR]: ["-e", "0"],
  ...(values.peer && { [PEER]: [path.resolve(values.peer), "scan", "-p", "."] }),
  check: [CLI, "check", "npm test && git push origin main --force"],
  ...Object.fromEntries(COMMANDS.map((line) => [line, [CLI, ...line.split(" ")]])),
};

const projects = Object.values(SCALES).map(layOut);
// Taking turns spreads the machine's load over all of them.
const columns = projects.map((cwd) => {
  const rounds = Array.from({ length: Number(values.rounds) }, () =>
    Object.values(contenders).map((args) => run(args, cwd).ms),
  );
  return Object.fromEntries(
    Object.keys(contenders).map((name, at) => [name, median(rounds.map((round) => round[at]))]),
  );
});

console.log(
  `Median of ${values.rounds} runs; Node ${process.versions.node}; ${os.availableParallelism()} cores; ${os.cpus()[0]?.model}`,
);
console.log(
  `| Command | ${Object.keys(SCALES).join(" | ")} | usual ÷ node | memory, usual and ten times |\n|---|---|---|---|---|---|`,
);
for (const [name, args] of Object.entries(contenders)) {
  const memory = projects.slice(1).map((cwd) => run(["-r", peakProbe, ...args], cwd).megabytes.toFixed(0));
  const cells = [
    ...columns.map((column) => `${column[name].toFixed(0)} ms`),
    (columns[1][name] / columns[1][FLOOR]).toFixed(1),
    `${memory.join(", ")} MB`,
  ];
  console.log(`| \`${name}\` | ${cells.join(" | ")} |`);
}
if (values.peer)
  console.log(`audit ÷ peer: ${columns.map((column) => (column.audit / column[PEER]).toFixed(2)).join(", ")}`);

const SAMPLES = [
  "git log --oneline -N",
  "cd src && grep -rn symbolN . | head",
  "npm test -- caseN 2>&1 | tail -20",
  'git add -A && git commit -m "Change N"',
];
const given = values.calls && fs.readFileSync(values.calls, "utf8").trim().split("\n");
const callAt = (at) =>
  given?.[at % given.length] ??
  JSON.stringify({ tool: "Bash", input: { command: SAMPLES[at % SAMPLES.length].replace("N", at) } });
const batch = Array.from({ length: BATCH_CALLS }, (_, at) => callAt(at)).join("\n");
const seconds = median([1, 2, 3].map(() => run([CLI, "check", "--batch"], projects[1], batch).ms)) / 1000;
console.log(`check --batch: ${Math.round(BATCH_CALLS / seconds)} calls a second, over ${BATCH_CALLS} calls`);
