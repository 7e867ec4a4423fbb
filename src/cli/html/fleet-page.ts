import type { Language } from "../../core/messages/language.ts";
import { FLEET_PAGE, PAGE } from "../../core/messages/page.ts";
import type { FleetReport } from "../../core/report/fleet-report.ts";
import { masthead } from "../../core/report/html/document.ts";
import { fleetView } from "../../core/report/html/fleet.ts";
import { markup } from "../../core/report/html/markup.ts";
import { footer } from "../../core/report/html/parts.ts";
import { htmlOf } from "./document.ts";

export function fleetPage(fleet: FleetReport, lang: Language): string {
  const name = FLEET_PAGE[lang].projects(fleet.projects.length);
  const body = markup`${masthead(name, false)}<main>${fleetView(fleet, lang)}</main>${footer(fleet.client, lang)}`;
  return htmlOf({ lang, title: PAGE[lang].title(name), body }, "fleet");
}
