import type { Call } from "../model/call.ts";
import { memoize, memoizeByObject } from "../model/lazy.ts";
import { matchesWildcard } from "../model/wildcard.ts";
import type { Rule } from "../settings/policy.ts";
import { oneOf } from "./name-set.ts";

const SERVER_RULE = /^mcp__(?:(?!__).)+$/;
const SCOPED_GLOB = /^mcp__[^*]+?__/;

function namesTool({ tool: written, list }: Rule, tool: string): boolean {
  if (written === tool) return true;
  if (!written.includes("*")) return SERVER_RULE.test(written) && tool.startsWith(`${written}__`);
  return (list !== "allow" || SCOPED_GLOB.test(written)) && matchesWildcard(written, tool);
}

const rulesByTool = memoizeByObject((rules: readonly Rule[]) =>
  memoize((tool: string) => {
    const named = rules.filter((rule) => namesTool(rule, tool));
    const scoped = named.filter(({ specifier }) => specifier !== undefined);
    return {
      whole:
        named.find(({ specifier, text }) => specifier === undefined && !text.endsWith(")")) ??
        named.find(({ specifier }) => specifier === undefined),
      scoped,
      parameters: scoped.flatMap(parameterOf),
    };
  }),
);

/** The rule that names the tool with no specifier. */
export function findWholeToolRule(rules: readonly Rule[], tool: string): Rule | undefined {
  return rules.length === 0 ? undefined : rulesByTool(rules)(tool).whole;
}

export function scopedRules(rules: readonly Rule[], tool: string): readonly Rule[] {
  return rulesByTool(rules)(tool).scoped;
}

/** These have a rule grammar of their own, and a parameter rule on them matches nothing. */
const isPrimaryInput = oneOf("command file_path path notebook_path url");

function parameterOf(rule: Rule): { rule: Rule; name: string; pattern: string }[] {
  const [, name, pattern] = /^\s*([\w-]+)\s*:(.*)$/s.exec(rule.specifier ?? "") ?? [];
  if (name === undefined || (isPrimaryInput(name) && !rule.tool.startsWith("mcp__"))) return [];
  return [{ rule, name, pattern: pattern!.trim() }];
}

/** A `Tool(parameter:value)` rule. Only deny and ask lists honour these. */
export function findParameterRule(rules: readonly Rule[], { tool, input }: Call): Rule | undefined {
  if (tool === "WebFetch" || rules.length === 0) return undefined;
  return rulesByTool(rules)(tool).parameters.find(({ name, pattern }) => {
    const value = input[name];
    const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    return isScalar && matchesWildcard(pattern, String(value));
  })?.rule;
}
