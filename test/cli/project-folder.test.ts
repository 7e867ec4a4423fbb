import fs from "node:fs";
import { expect, test } from "vitest";
import { machine } from "../support/machine.ts";

const FILES = {
  "見積 2/.claude/settings.json": { permissions: { allow: ["Bash(git push *)"] } },
  "見積 2/.env": "DATABASE_URL=postgres://app:Zx81k@db.prod.example.com/app",
  "見積 2/src/a.txt": "",
};

test.each([["fix", "--dry-run"], ["test"], ["review"], ["credentials"]])(
  "%s DIR does what it does in DIR",
  (...command) => {
    const { run } = machine(FILES);
    expect(run([...command, "見積 2"])).toEqual(run(command, { cwd: "見積 2" }));
  },
);

test.each([
  [["見積 2", "more"], 'unexpected argument "more"'],
  [["nowhere"], 'there is no folder "nowhere"'],
  [[""], "is empty"],
  [["見積 2/.env"], "is not a folder"],
  [["見積 2/.claude"], "name the folder above it"],
  [["--scope", "project=typo.json"], "typo.json: it does not exist"],
])("fix refuses %j", (args, cause) => {
  expect(machine(FILES).run(["fix", "--yes", ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test.each([["audit"], ["init", "--yes"], ["fix", "--yes"], ["test"], ["show"]])(
  "%s does not take the settings folder that it runs in for a project",
  (...command) => {
    const { run, at } = machine(FILES);
    const { status, stderr } = run(command, { cwd: "見積 2/.claude" });
    expect([status, stderr]).toEqual([2, expect.stringContaining("name the folder above it")]);
    expect(fs.readdirSync(at("見積 2/.claude"))).toEqual(["settings.json"]);
  },
);

test("audit takes the user's own folder, and finds worktrees below a project's", () => {
  const settings = FILES["見積 2/.claude/settings.json"];
  const { run } = machine({
    "~/.claude/settings.json": settings,
    ".claude/worktrees/a/.claude/settings.json": settings,
  });
  for (const args of [["~/.claude"], ["--recursive", ".claude"]])
    expect(run(["audit", ...args])).toMatchObject({ status: 1, stdout: expect.stringContaining("git push *") });
});

test("in a subfolder, review names the project and leaves nothing behind", () => {
  const { run, at } = machine(FILES);
  expect(run(["review", "--yes"], { cwd: "見積 2/src" }).stderr).toContain("~/app/見積 2");
  expect(fs.readdirSync(at("見積 2/src"))).toEqual(["a.txt"]);
});

test("credentials does not go on without the names in sekisho.json", () => {
  const { run } = machine({ ".claude/sekisho.json": '{"production": "default"}' });
  expect(run(["credentials"])).toMatchObject({ status: 2, stderr: expect.stringContaining("sekisho.json:1:") });
});
