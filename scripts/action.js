// The GitHub Action: runs the audit, the tests and the diff, and writes the job summary. action.yml sets the environment.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const { env } = process;
const cli = path.join(import.meta.dirname, "../dist/sekisho.cjs");
const lang = env.INPUT_LANG || "en";
const folder = path.resolve(env.INPUT_PATH || ".");
/** GitHub drops a summary of more than 1 MiB, and there are three sections. */
const SECTION_BYTES = 330_000;

const say = {
  en: {
    tests: "Expectations",
    undeclared: "The project declares no expectations, so this does not fail the job.",
    failed: "An expectation in sekisho.json is not met. See the job summary.",
    looser: "This change allows something that the base did not. See the job summary.",
    noBase: (base) => `cannot fetch ${base} to compare with; check out with fetch-depth: 0`,
    noFolder: `path: ${folder} is not a folder`,
    notASwitch: (name, value) => `${name} must be true or false, not "${value}"`,
    clipped: "The rest does not fit in a job summary.",
  },
  ja: {
    tests: "期待する動作のテスト",
    undeclared: "期待する動作が宣言されていないため、この結果でジョブは失敗しません。",
    failed: "sekisho.json に書かれた期待と一致しません。ジョブの概要をご覧ください。",
    looser: "この変更で新たに許可される操作があります。ジョブの概要をご覧ください。",
    noBase: (base) => `比較対象の ${base} を取得できません。fetch-depth: 0 でチェックアウトしてください`,
    noFolder: `path: ${folder} はフォルダではありません`,
    notASwitch: (name, value) => `${name} には true か false を指定してください（指定された値: ${value}）`,
    clipped: "残りはジョブの概要に収まりません。",
  },
}[lang === "ja" ? "ja" : "en"];

function annotate(level, text) {
  console.log(`::${level} title=sekisho::${text.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
}

function refuse(text) {
  annotate("error", text);
  process.exit(2);
}

function isOn(name) {
  const value = env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`] || "false";
  if (!/^(?:true|false)$/i.test(value)) refuse(say.notASwitch(name, value));
  return value.toLowerCase() === "true";
}

function run(program, args, more = {}, cwd = folder) {
  return spawnSync(program, args, { cwd, env: { ...env, ...more }, encoding: "utf8", maxBuffer: 1 << 29 });
}

// On a self-hosted runner, the account's own settings must neither change the result nor show in it.
const noUserSettings = { CLAUDE_CONFIG_DIR: path.join(env.RUNNER_TEMP || os.tmpdir(), randomUUID()) };

function sekisho(...args) {
  return sekishoIn(folder, args);
}

function sekishoIn(cwd, args) {
  const { status, stdout, stderr } = run(process.execPath, [cli, ...args, `--lang=${lang}`], noUserSettings, cwd);
  const outcome = status === 0 ? "passed" : status === 1 && stdout !== "" ? "failed" : "error";
  if (outcome === "error") annotate("error", stderr);
  return { outcome, text: outcome === "error" ? fenced(stderr) : stdout };
}

function git(...args) {
  const { status, stdout } = run("git", args);
  return status === 0 ? stdout.trim() : undefined;
}

function fenced(text) {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
  return `${fence}text\n${clipped(text).trimEnd()}\n${fence}`;
}

/** Whole lines only: half of one could leave a stranger's text outside its code span. */
function clipped(text) {
  if (Buffer.byteLength(text) <= SECTION_BYTES) return text;
  const start = Buffer.from(text).toString("utf8", 0, SECTION_BYTES);
  return `${start.slice(0, start.lastIndexOf("\n") + 1)}\n${say.clipped}`;
}

function audit(recursive) {
  const args = ["audit", `--fail-on=${env.INPUT_FAIL_ON || "high"}`, ...(recursive ? ["--recursive"] : [])];
  const annotated = sekisho(...args, "--format=github");
  if (annotated.outcome === "error") return { ...annotated, fails: true };
  process.stdout.write(annotated.text);
  if (env.INPUT_SARIF) {
    fs.mkdirSync(path.dirname(env.INPUT_SARIF), { recursive: true });
    fs.writeFileSync(env.INPUT_SARIF, sekisho(...args, "--format=sarif").text);
  }
  const { outcome } = annotated;
  return { outcome, text: clipped(sekisho(...args, "--format=markdown").text), fails: outcome !== "passed" };
}

/** Without expectations of its own a project is tested against the default ones, which the audit already covers. */
function test() {
  const { outcome, text } = sekisho("test");
  const heading = `## ${say.tests}\n\n`;
  if (outcome === "error") return { outcome, text: heading + text, fails: true };
  const isDeclared = () => JSON.parse(sekisho("test", "--format=json").text).expectations.some(({ file }) => file);
  const fails = outcome === "failed" && isDeclared();
  if (fails) annotate("error", say.failed);
  const remark = outcome === "failed" && !fails ? `${say.undeclared}\n\n` : "";
  return { outcome, text: heading + remark + fenced(text), fails };
}

/** A pull request is checked out merged into its base's latest commit, which may be newer than the event's. */
function pullRequestBase() {
  const isMerge = env.GITHUB_EVENT_NAME === "pull_request" && git("rev-parse", "HEAD") === env.GITHUB_SHA;
  return (isMerge && /^parent (\w+)/m.exec(git("cat-file", "commit", "HEAD"))?.[1]) || env.PULL_REQUEST_BASE;
}

function commitOf(ref) {
  const resolve = (name) => git("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
  const known = resolve(`origin/${ref}`) ?? resolve(ref);
  if (known) return known;
  // A depth would make a full clone shallow for the job's later steps.
  const depth = git("rev-parse", "--is-shallow-repository") === "true" ? ["--depth=1"] : [];
  return git("fetch", "--no-tags", ...depth, "--", "origin", ref) === undefined ? undefined : resolve("FETCH_HEAD");
}

/** The projects below `folder`: those that the audit finds in this repository, and those that lose their settings. */
function subprojects(start) {
  const markedIn = (...args) =>
    new Set(
      (git(...args) ?? "").split("\0").flatMap((file) => /^(.+?\/)(?:\.claude\/|\.mcp\.json$)/.exec(file)?.[1] ?? []),
    );
  const [before, now] = [markedIn("ls-tree", "-rz", "--name-only", start), markedIn("ls-files", "-z")];
  const { outcome, text } = sekisho("audit", "--recursive", "--format=json");
  const audited = outcome === "error" ? [] : JSON.parse(text).projects.map(({ name }) => `${name}/`);
  const isThere = (project) => fs.lstatSync(path.resolve(folder, project), { throwIfNoEntry: false })?.isDirectory();
  return [...audited.filter((project) => now.has(project)), ...[...before].filter((project) => !now.has(project))]
    .filter(isThere)
    .sort((a, b) => a.localeCompare(b));
}

function diff(recursive, mustNotLoosen) {
  const base = env.INPUT_BASE || pullRequestBase();
  if (!base) return { outcome: "skipped", text: "", fails: false };
  const commit = commitOf(base);
  if (!commit) {
    annotate("error", say.noBase(base));
    return { outcome: "error", text: fenced(say.noBase(base)), fails: true };
  }
  const start = git("rev-parse", "--short", git("merge-base", commit, "HEAD") ?? commit);
  const projects = ["./", ...(recursive ? subprojects(start) : [])];
  const answers = projects.map((project) =>
    sekishoIn(path.join(folder, project), ["diff", start, "--format=markdown"]),
  );
  const outcome = ["error", "failed", "passed"].find((worst) => answers.some((answer) => answer.outcome === worst));
  if (answers.some((answer) => answer.outcome === "failed")) annotate(mustNotLoosen ? "error" : "warning", say.looser);
  const sections = answers.flatMap((answer, at) => {
    const [, title = "", body] = /^(?:#(## .*\n))?([^]*)/.exec(answer.text);
    const isNews = answer.outcome !== "passed" || body.includes("\n#### ");
    const section = (recursive ? `\n${fenced(projects[at])}\n` : "") + body;
    return at === 0 ? title + section : isNews ? section : [];
  });
  const fails = outcome === "error" || (outcome === "failed" && mustNotLoosen);
  return { outcome, text: clipped(sections.join("\n")), fails };
}

const [recursive, mustNotLoosen] = [isOn("recursive"), isOn("fail-on-looser")];
if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) refuse(say.noFolder);
const results = { diff: diff(recursive, mustNotLoosen), audit: audit(recursive), test: test() };
for (const [name, { outcome, text }] of Object.entries(results)) {
  if (text) fs.appendFileSync(env.GITHUB_STEP_SUMMARY, `${text.trimEnd()}\n\n`);
  fs.appendFileSync(env.GITHUB_OUTPUT, `${name}=${outcome}\n`);
}
process.exitCode = Object.values(results).some(({ fails }) => fails) ? 1 : 0;
