import type { Audit } from "../../core/audit/audit.ts";
import type { Language } from "../../core/messages/language.ts";
import { PAGE } from "../../core/messages/page.ts";
import { nameOf } from "../../core/model/path.ts";
import type { AuditReport } from "../../core/report/audit-report.ts";
import { masthead } from "../../core/report/html/document.ts";
import { layersOf } from "../../core/report/html/layers.ts";
import { markup } from "../../core/report/html/markup.ts";
import { footer } from "../../core/report/html/parts.ts";
import { auditView, filesSection } from "../../core/report/html/project.ts";
import { sketchOf } from "../../core/report/html/sketch.ts";
import { loadConfig } from "../../core/settings/config-load.ts";
import { htmlOf } from "./document.ts";

export function projectPage(report: AuditReport, audit: Audit, lang: Language): string {
  const configuration = loadConfig(audit.world);
  const name = nameOf(audit.world.cwd) || "/";
  const body = markup`${masthead(name, PAGE[lang].mode(report.mode))}
    <main>${auditView(report, layersOf(audit, configuration), lang)}${filesSection(report, lang)}</main>
    ${footer(report.client, lang)}`;
  return htmlOf({ lang, title: PAGE[lang].title(name), body, data: sketchOf(audit, configuration.config) }, "report");
}
