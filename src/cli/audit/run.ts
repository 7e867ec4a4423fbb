import { audit, type Audit } from "../../core/audit/audit.ts";
import { isAtLeast, type Level } from "../../core/audit/finding.ts";
import type { World } from "../../core/model/world.ts";
import { reportOf } from "../../core/report/audit-report.ts";
import { loadPolicy } from "../../core/settings/load.ts";
import type { Launch } from "../../core/settings/policy.ts";
import { ifNewerThanModelled, installedClientVersion } from "../client-version.ts";
import type { ExitCode, Invocation } from "../command.ts";
import type { ReportView } from "../fleet/run.ts";
import type { Survey } from "../fleet/survey.ts";
import { launchFrom } from "../launch.ts";
import { print, printJson } from "../output.ts";
import { expectShortRun } from "../short-run.ts";
import type { AUDIT_OPTIONS } from "./options.ts";

/** Audits one project's folder, or the projects that a survey found. */
export async function runAudit(
  target: string | Survey,
  invocation: Invocation<typeof AUDIT_OPTIONS>,
): Promise<ExitCode> {
  const { options, terminal, world } = invocation;
  const { lang } = terminal;
  const { format = "text", accept: reason, until, "fail-on": floor = "high" } = options;
  // What fails the run has to be shown.
  const strict = options.strict === true || floor === "note";
  const launch = launchFrom(options, world, lang);
  const auditOne = options.shared ? (await import("../fleet/shared.ts")).auditShared : auditHere;
  if (typeof target === "string") expectShortRun();
  const subject =
    typeof target === "string" ? auditOne({ ...world, cwd: target }, launch, lang) : { ...target, launch, lang };
  if (reason !== undefined) {
    return (await import("../fleet/accept.ts")).acceptFindings(subject, { reason, until, strict }, invocation);
  }

  const newerInstalled = ifNewerThanModelled(installedClientVersion(world));
  const view = { format, strict, terminal, newerInstalled };
  const levels = await ("tree" in subject
    ? (await import("../fleet/run.ts")).runFleet(subject, view, world)
    : printProject(subject, view));
  return floor !== "never" && levels.some((level) => isAtLeast(level, floor)) ? 1 : 0;
}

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
