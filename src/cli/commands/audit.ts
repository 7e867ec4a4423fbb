import { audit, type Audit } from "../../core/audit/audit.ts";
import { isAtLeast, type Level, LEVELS } from "../../core/audit/finding.ts";
import { AUDIT } from "../../core/messages/audit.ts";
import type { Language } from "../../core/messages/language.ts";
import { realPath, userConfigFolder, type World } from "../../core/model/world.ts";
import { reportOf } from "../../core/report/audit-report.ts";
import { loadPolicy } from "../../core/settings/load.ts";
import type { Launch } from "../../core/settings/policy.ts";
import { installedClientVersion, ifNewerThanModelled } from "../client-version.ts";
import { defineCommand, Refusal } from "../command.ts";
import type { ReportView } from "../fleet/run.ts";
import { LAUNCH_OPTIONS, launchFrom } from "../launch-options.ts";
import { expectShortRun } from "../short-run.ts";
import { print, printJson } from "../output.ts";
import { folderAt, refuseSettingsFolder } from "../project-folder.ts";

export const command = defineCommand({
  usage: "[DIR...] [options]",
  options: {
    strict: {
      help: { en: "List the notes too, and every finding in full", ja: "note も含め、すべての指摘を詳しく表示" },
    },
    "fail-on": {
      value: "LEVEL",
      choices: [...LEVELS, "never"],
      help: {
        en: "Exit 1 from this level up: error, high (default), review, note or never",
        ja: "終了コード 1 にする水準: error、high（既定）、review、note、never",
      },
    },
    format: {
      value: "FORMAT",
      choices: ["text", "json", "sarif", "github", "markdown", "html"],
      help: {
        en: "text, json, sarif, github (annotations), markdown or html",
        ja: "text、json、sarif、github（アノテーション）、markdown、html",
      },
    },
    recursive: {
      short: "r",
      help: {
        en: "Audit every project below DIR, without your own settings. Here, as with several folders, --scope adds to each project's files",
        ja: "DIR 以下の全プロジェクトを、自分の設定を除いて監査する。複数のフォルダを指定した場合と同様、--scope は各プロジェクトの設定への追加になる",
      },
    },
    shared: {
      help: {
        en: "Audit the project as a clone of it: without ignored files or your own settings",
        ja: "クローンした状態として監査する（git が無視するファイルと自分の設定を除く）",
      },
    },
    accept: {
      value: "REASON",
      help: {
        en: "Record today's findings in sekisho.json, so that only new ones fail",
        ja: "現在の指摘を sekisho.json に記録し、新しい指摘だけを失敗にする",
      },
    },
    until: {
      value: "YYYY-MM-DD",
      help: { en: "With --accept: the last day on which it counts", ja: "--accept の有効期限（最終日）" },
    },
    // Importing write-files.ts for these two would load it on every audit.
    yes: { short: "y", help: { en: "With --accept: write without asking", ja: "--accept で確認せずに書き込む" } },
    "dry-run": { help: { en: "With --accept: write nothing", ja: "--accept の変更内容を表示するだけにする" } },
    ...LAUNCH_OPTIONS,
  },
  examples: [
    "sekisho",
    "sekisho ~/work/shop --mode auto",
    "sekisho --scope user=~/.claude/settings.json --scope team=policy.json",
    "sekisho --format json --fail-on review",
    "sekisho --recursive ~/work --scope managed=proposal.json",
    "sekisho --format sarif > sekisho.sarif",
    'sekisho --shared --accept "Here before we adopted the check"',
  ],
  async run(invocation) {
    const { options, operands, terminal, world } = invocation;
    const { lang } = terminal;
    const { format = "text", recursive = false, accept: reason, until, "fail-on": floor = "high" } = options;
    if (until !== undefined && reason === undefined) {
      throw new Refusal((await import("../../core/messages/ci.ts")).ACCEPT[lang].needsAccept);
    }
    // What fails the run has to be shown.
    const strict = options.strict === true || floor === "note";
    const launch = launchFrom(options, world, lang);
    const folders = foldersNamed(operands, recursive, world, lang);
    const isFleet = recursive || folders.length > 1;
    if (isFleet && options.shared) {
      throw new Refusal((await import("../../core/messages/ci.ts")).CI[lang].sharedTakesOne);
    }
    const auditOne = options.shared ? (await import("../fleet/shared.ts")).auditShared : auditHere;
    if (!isFleet) expectShortRun();
    const subject = isFleet
      ? { folders, recursive, launch, lang }
      : auditOne({ ...world, cwd: folders[0]! }, launch, lang);
    if (reason !== undefined) {
      return (await import("../fleet/accept.ts")).acceptFindings(subject, { reason, until, strict }, invocation);
    }

    const newerInstalled = ifNewerThanModelled(installedClientVersion(world));
    const view = { format, strict, terminal, newerInstalled };
    const levels = await ("folders" in subject
      ? (await import("../fleet/run.ts")).runFleet(subject, view, world)
      : printProject(subject, view));
    return floor !== "never" && levels.some((level) => isAtLeast(level, floor)) ? 1 : 0;
  },
});

function auditHere(world: World, launch: Launch): Audit {
  return audit(loadPolicy(world, launch), world);
}

/** Gives the levels found. */
async function printProject(audit: Audit, { format, strict, terminal, newerInstalled }: ReportView): Promise<Level[]> {
  const { lang } = terminal;
  const report = reportOf(audit, lang, newerInstalled);
  if (format === "json") printJson(report);
  else if (format === "html") print(await (await import("../html.ts")).htmlOf({ report, audit }, lang));
  else if (format === "text") {
    print((await import("../../core/report/audit-text.ts")).renderAudit(report, terminal, strict));
  } else print((await import("../fleet/one-project.ts")).renderForCi(format, { report, audit }, lang, strict));
  return report.findings.map(({ level }) => level);
}

function foldersNamed(operands: readonly string[], recursive: boolean, world: World, lang: Language): string[] {
  const say = AUDIT[lang];
  return (operands.length > 0 ? operands : ["."]).map((written) => {
    const folder = folderAt(written, world, lang, (path, kind) =>
      kind === "missing" ? say.noSuchFolder(path) : say.notAFolder(path),
    );
    // Worktrees lie below `.claude`, and the user's own settings are read from any folder.
    if (!recursive && folder !== realPath(world, userConfigFolder(world))) refuseSettingsFolder(folder, world, lang);
    return folder;
  });
}
