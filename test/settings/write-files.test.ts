import fs from "node:fs";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { nodeWorld } from "../../src/cli/node-world.ts";
import { writeFiles, writeOf, writesFor } from "../../src/cli/write-files.ts";
import { machine } from "../support/machine.ts";

let stdout;
let stderr;
beforeEach(() => {
  [stdout, stderr] = ["", ""];
  const { writeSync } = fs;
  vi.spyOn(fs, "writeSync").mockImplementation((file, data, ...rest) => {
    if (file > 2) return writeSync(file, data, ...rest);
    if (file === 1) stdout += data;
    else stderr += data;
    return data.length;
  });
  onTestFinished(() => void vi.restoreAllMocks());
});

function setUp(files, options = { yes: true }) {
  const box = machine(files);
  const world = { ...nodeWorld(box.project), home: box.home, env: box.env };
  const context = { options, world, terminal: { lang: "en", columns: 80, paint: (_, text) => text } };
  return { ...box, context, to: (file, text) => writeOf(box.at(file), text, world, "en") };
}

test.each([
  [{}, "no-terminal", "Add --yes"],
  [{ yes: true, "dry-run": true }, "dry-run", "--dry-run"],
])("with %j it shows the change and writes nothing", async (options, status, notice) => {
  const { context, to, read } = setUp({ a: "old\n" }, options);
  expect((await writeFiles([to("a", "new\n")], context)).status).toBe(status);
  expect([read("a"), stdout]).toEqual(["old\n", "Change a\n@@ 1 @@\n- old\n+ new\n\n"]);
  expect(stderr).toContain(notice);
});

test("creates, changes and deletes, keeping links and modes, with a private backup", async () => {
  const { context, to, at, read } = setUp({ real: "old", gone: "x" }, { yes: true, format: "json" });
  fs.chmodSync(at("real"), 0o640);
  fs.symlinkSync("real", at("link"));
  const writes = [to("link", "new"), to("deep/made", "made"), to("gone", undefined)];
  const { backup } = await writeFiles(writes, context, { backup: true });
  expect([read("real"), read("deep/made"), fs.existsSync(at("gone")), stdout]).toEqual(["new", "made", false, ""]);
  expect([fs.readlinkSync(at("link")), fs.statSync(at("real")).mode & 0o777]).toEqual(["real", 0o640]);
  expect(backup).toMatch(/^~\/.claude\/sekisho\/backups\//);
  expect([read(`${backup}/1-link`), fs.statSync(at(`${backup}/1-link`)).mode & 0o777]).toEqual(["old", 0o600]);
});

test("writes nothing when one file changed in the meantime", async () => {
  const { context, to, write, read } = setUp({ a: "old", b: "old" });
  const writes = [to("a", "new"), to("b", "new")];
  write("b", "theirs");
  await expect(writeFiles(writes, context)).rejects.toThrow("b changed in the meantime");
  expect([read("a"), read("b")]).toEqual(["old", "theirs"]);
});

test("takes back earlier writes when a later one fails", async () => {
  const { context, to, read } = setUp({ a: "old", plain: "" });
  await expect(writeFiles([to("a", "new"), to("plain/b", "new")], context)).rejects.toThrow("nothing was changed");
  expect(read("a")).toBe("old");
});

test("does not rewrite a file in another encoding", async () => {
  const { context, at } = setUp({ a: Buffer.from('{"a": "\x82\xa0"}', "latin1") });
  const writes = writesFor([{ file: at("a"), op: "set", path: ["b"], value: 1 }], context.world, "en");
  await expect(writeFiles(writes, context)).rejects.toThrow("a is not UTF-8");
});

test("keeps PowerShell's UTF-16, in the backup too", async () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const { context, to, at } = setUp({ a: utf16("見積") });
  const { backup } = await writeFiles([to("a", "請求")], context, { backup: true });
  expect([fs.readFileSync(at("a")), fs.readFileSync(at(`${backup}/1-a`))]).toEqual([utf16("請求"), utf16("見積")]);
});

test("refuses Shift_JIS before it shows a change", async () => {
  const { context, to } = setUp({ a: Buffer.from([0x8c, 0xa9]) }, { "dry-run": true });
  await expect(writeFiles([to("a", "new")], context)).rejects.toThrow("not UTF-8");
  expect(stdout).toBe("");
});
