// Times the built CLI, start-up included, on 1 GB of generated transcripts. Run `npm run build` first.
// Usage: node bench/review.mjs [MEGABYTES]. Exits 1 under 100 MB/s or over 200 MB of memory.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { median } from "./median.mjs";

const CLI = path.resolve(import.meta.dirname, "../dist/sekisho.cjs");
const MB = 1e6;
const TOTAL = Number(process.argv[2] ?? 1000) * MB;
const CALLS_A_SESSION = 600;
const RUNS = 3;
const SOURCE = 'export const greeting = (name) => `こんにちは, ${name}` + "\\n"; // one line of a source file\n';
const ALLOWS = ["git *", "npm test *", "npm run build *", "gh pr view *", "node *", "make docs", "docker compose *"];

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "sekisho-bench-")));
const project = path.join(home, "app");
const text = (bytes) => SOURCE.repeat(Math.ceil(bytes / SOURCE.length));

/** The nth call: its tool, its input, the size of its result, and whether it prompted. Most commands are distinct. */
function callNumber(n) {
  const file_path = `${project}/src/area${n % 40}/file${n % 900}.ts`;
  const kinds = [
    ["Bash", { command: `npm test -- test/case${n}.test.ts 2>&1 | tail -${n % 50}` }, 2000],
    ["Bash", { command: `git add -A && git commit -m "Change number ${n}"` }, 200],
    ["Bash", { command: `grep -rn "symbol${n}" src | head -20` }, 1500],
    ["Bash", { command: n % 3 ? `npx eslint src/file${n}.ts` : "npm run lint" }, 500, true],
    ["Read", { file_path }, 3000],
    ["Read", { file_path }, n % 5000 === 5 ? 4 * MB : 12_000],
    ["Edit", { file_path, old_string: text(300), new_string: text(400) }, 1000],
    ["Write", { file_path, content: text(n % 5000 === 7 ? 2 * MB : 4000) }, 100],
  ];
  return kinds[n % kinds.length];
}

function rowsOf(n, sessionId) {
  const [name, input, size, prompted] = callNumber(n);
  const id = `toolu_${n.toString(36).padStart(24, "0")}`;
  const timestamp = new Date(Date.now() - n * 20_000).toISOString();
  const row = (type, content, more) => ({
    parentUuid: randomUUID(),
    isSidechain: false,
    message: { role: type, content },
    type,
    uuid: randomUUID(),
    timestamp,
    ...more,
    cwd: project,
    sessionId,
    version: "2.1.358",
  });
  const permissionDecision = { decision: "accept", source: prompted ? "user_temporary" : "config" };
  const result = [{ tool_use_id: id, type: "tool_result", content: text(size) }];
  return [
    row("assistant", [{ type: "text", text: text(200) }]),
    row("assistant", [{ type: "tool_use", id, name, input }]),
    { type: "api-request", sessionId, timestamp },
    row("user", result, { toolUseResult: { stdout: text(size) }, permissionDecision }),
  ];
}

function generate() {
  const folder = path.join(home, ".claude/projects", project.replace(/[^a-zA-Z0-9]/g, "-"));
  fs.mkdirSync(folder, { recursive: true });
  fs.mkdirSync(path.join(project, ".claude"), { recursive: true });
  const permissions = { allow: ALLOWS.map((specifier) => `Bash(${specifier})`) };
  fs.writeFileSync(path.join(project, ".claude/settings.local.json"), JSON.stringify({ permissions }));
  let calls = 0;
  for (let bytes = 0; bytes < TOTAL;) {
    const id = randomUUID();
    const rows = Array.from({ length: CALLS_A_SESSION }, () => rowsOf(calls++, id)).flat();
    const content = Buffer.from(`${rows.map((row) => JSON.stringify(row)).join("\n")}\n`);
    fs.writeFileSync(path.join(folder, `${id}.jsonl`), content);
    bytes += content.length;
  }
  return calls;
}

function measure(calls) {
  const probe = path.join(home, "peak.cjs");
  fs.writeFileSync(probe, 'process.on("exit", () => process.stderr.write(`${process.resourceUsage().maxRSS}`));');
  const env = { HOME: home, USERPROFILE: home, SEKISHO_MANAGED_DIR: path.join(home, "managed") };
  const start = performance.now();
  const args = ["--require", probe, CLI, "review", "--format", "json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, env, encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  const { transcripts } = JSON.parse(stdout);
  if (transcripts.project.calls !== calls) throw new Error(`read ${transcripts.project.calls} of ${calls} calls`);
  return { megabytes: transcripts.bytes / MB, seconds, peak: (Number(stderr) * 1024) / MB };
}

try {
  const calls = generate();
  const runs = Array.from({ length: RUNS }, () => measure(calls));
  const { megabytes, seconds } = median(runs, (run) => run.seconds);
  const peak = Math.max(...runs.map((run) => run.peak));
  const speed = megabytes / seconds;
  console.log(`${Math.round(megabytes)} MB, ${calls} calls: ${seconds.toFixed(1)} s, the median of ${RUNS} runs`);
  console.log(`${Math.round(speed)} MB/s, peak memory ${Math.round(peak)} MB`);
  process.exitCode = speed >= 100 && peak < 200 ? 0 : 1;
} finally {
  fs.rmSync(home, { recursive: true });
}
