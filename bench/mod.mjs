// Times what the in-process guard adds to a call in the real client, beside a mod that does nothing. Build first.
// usage: node bench/mod.mjs --claude PATH [--rounds 11]
import { installedGuardFiles } from "../tools/oracle/installed-guard.mjs";
import { askClient } from "../tools/oracle/jail.mjs";
import { readOptions } from "../tools/oracle/options.mjs";
import { median } from "./median.mjs";

const { claude, rounds } = readOptions("node bench/mod.mjs --claude PATH [--rounds N]", {
  rounds: { type: "string", default: "11" },
});

const SAMPLES = ["git status", "cat src/a.ts | wc -l", ["Read", "/srv/app/src/a.ts"], "cd src && ls lib"];
const CALLS = Array.from({ length: 100 }, (_, at) => SAMPLES[at % SAMPLES.length]);
const IDLE_MOD = `export function register(on) {
  on("classic.PreToolUse", ($, event, next) => next(event));
  on("tool.check", ($, event, next) => next(event));
}`;

const guard = installedGuardFiles(["--in-process"], {});
const contenders = {
  "no mod": {},
  "an idle mod": { ...guard, "/home/dev/.claude/skills/sekisho-guard/hooks/register.js": IDLE_MOD },
  "the guard": guard,
};

function durationsWith(files) {
  const { verdicts, durations } = askClient(claude, { files, mode: "bypassPermissions", calls: CALLS });
  if (verdicts.some((verdict) => verdict !== "allow")) throw new Error("an ordinary call was stopped");
  return durations;
}
if (askClient(claude, { files: guard, calls: ["npm publish"] }).verdicts[0] !== "deny")
  throw new Error("the mod has not loaded");

// Taking turns spreads the machine's load. Each call counts by its median over the rounds, and all calls count.
const sessions = Array.from({ length: Number(rounds) }, () => Object.values(contenders).map(durationsWith));
const means = Object.keys(contenders).map((_, contender) => {
  const calls = CALLS.map((_, call) => median(sessions.map((round) => round[contender][call])));
  return calls.reduce((sum, ms) => sum + ms) / calls.length;
});
for (const [at, name] of Object.keys(contenders).entries()) {
  console.log(
    `${name.padEnd(14)}${means[at].toFixed(1).padStart(6)} ms a call  +${(means[at] - means[0]).toFixed(1)} ms`,
  );
}
